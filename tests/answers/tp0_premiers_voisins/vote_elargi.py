# %% right plain
def vote_elargi(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    while len(tete) > 1 and k < len(etiquettes):
        k += 1
        tete = classes_en_tete(etiquettes[:k])
    return tete[0]


# %% right recursive
def vote_elargi(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    return tete[-1] if len(tete) == 1 or k == len(etiquettes) else vote_elargi(etiquettes, k + 1)


# %% right last_of_the_tied
def vote_elargi(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    while len(tete) > 1 and k < len(etiquettes):
        k += 1
        tete = classes_en_tete(etiquettes[:k])
    return tete[-1]


# %% wrong stops_short: the last label never votes
def vote_elargi(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    while len(tete) > 1 and k < len(etiquettes) - 1:
        k += 1
        tete = classes_en_tete(etiquettes[:k])
    return tete[0]


# %% wrong nearest_at_the_end: falls back on the first label
def vote_elargi(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    while len(tete) > 1 and k < len(etiquettes):
        k += 1
        tete = classes_en_tete(etiquettes[:k])
    return tete[0] if len(tete) == 1 else etiquettes[0]
