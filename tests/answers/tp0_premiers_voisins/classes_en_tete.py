# %% right plain
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    record = max(voix.values())
    return [e for e in voix if voix[e] == record]


# %% right multimode
from statistics import multimode


def classes_en_tete(etiquettes):
    return multimode(etiquettes)


# %% right sorted_backwards
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    record = max(voix.values())
    return sorted((e for e in voix if voix[e] == record), reverse=True)


# %% wrong repeats: once per vote
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    record = max(voix.values())
    return [e for e in etiquettes if voix[e] == record]


# %% wrong single: one winner
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    record = max(voix.values())
    return [e for e in voix if voix[e] == record][:1]


# %% wrong two_at_most: drops a third
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    record = max(voix.values())
    return [e for e in voix if voix[e] == record][:2]


# %% wrong falsy: drops the label 0
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    record = max(voix.values())
    return [e for e in voix if e and voix[e] == record]


# %% wrong identity: compares counts with is
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    record = max(voix.values())
    return [e for e in voix if voix[e] is record]


# %% wrong as_text: converts the labels
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    record = max(voix.values())
    return [str(e) for e in voix if voix[e] == record]


# %% wrong all: every label
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    record = max(voix.values())
    return [e for e in voix]


# %% wrong sorts: reorders its argument
def classes_en_tete(etiquettes):
    etiquettes.sort()
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    record = max(voix.values())
    return [e for e in voix if voix[e] == record]


# %% wrong five_leaders: keeps five at most
import collections
def classes_en_tete(etiquettes):
    c = collections.Counter(etiquettes)
    m = max(c.values())
    return [e for e, n in c.most_common(5) if n == m]

# %% wrong a_set: a set is not a list
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    m = max(voix.values())
    return {e for e in voix if voix[e] == m}
