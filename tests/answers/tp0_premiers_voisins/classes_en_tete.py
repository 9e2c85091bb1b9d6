# %% right plain
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    record = max(voix.values())
    return [e for e in voix if voix[e] == record]


# %% right sorted_backwards
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    record = max(voix.values())
    return sorted((e for e in voix if voix[e] == record), reverse=True)


# %% wrong two_at_most: drops a third
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    record = max(voix.values())
    return [e for e in voix if voix[e] == record][:2]


# %% wrong a_set: a set is not a list
def classes_en_tete(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    m = max(voix.values())
    return {e for e in voix if voix[e] == m}
