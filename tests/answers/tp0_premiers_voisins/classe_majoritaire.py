# %% right plain
def classe_majoritaire(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    return max(voix, key=voix.get)


# %% right random_ties
import random


def classe_majoritaire(etiquettes):
    return random.choice(classes_en_tete(etiquettes))


# %% right counter
from collections import Counter


def classe_majoritaire(etiquettes):
    return Counter(etiquettes[::-1]).most_common(1)[0][0]


# %% wrong largest: max of the keys
def classe_majoritaire(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    return max(voix)


# %% wrong count: the number of votes
def classe_majoritaire(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    return max(voix.values())


# %% wrong as_list: a list
def classe_majoritaire(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    return classes_en_tete(etiquettes)


# %% wrong median: the middle of the sorted list
def classe_majoritaire(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    return sorted(etiquettes)[len(etiquettes) // 2]


# %% wrong none_on_tie: gives up
def classe_majoritaire(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    return max(voix, key=voix.get) if len(classes_en_tete(etiquettes)) == 1 else None


# %% wrong first_on_tie: the first label, leading or not
def classe_majoritaire(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    return max(voix, key=voix.get) if len(classes_en_tete(etiquettes)) == 1 else etiquettes[0]


# %% wrong digits_only: counts 0 to 9
def classe_majoritaire(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    return max(range(10), key=etiquettes.count)


# %% wrong shared_dict: votes pile up
def classe_majoritaire(etiquettes, voix={}):
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    return max(voix, key=voix.get)


# %% wrong falsy_label: 0 is taken for no result
import statistics
def classe_majoritaire(etiquettes):
    return statistics.mode(etiquettes) or etiquettes[0]


# %% wrong counts_as_text: '9' beats '10'
def classe_majoritaire(etiquettes):
    return max(etiquettes, key=lambda e: str(etiquettes.count(e)))

# %% wrong casefold: case merged
def classe_majoritaire(etiquettes):
    return max(etiquettes, key=lambda e: [str(x).lower() for x in etiquettes].count(str(e).lower()))
