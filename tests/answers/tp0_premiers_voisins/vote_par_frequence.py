# %% right plain
def vote_par_frequence(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    return max(tete, key=etiquettes.count)


# %% right rest_only
def vote_par_frequence(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    return max(tete, key=etiquettes[k:].count)


# %% wrong all_voters: a beaten class can win
def vote_par_frequence(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    return max(tete if len(tete) == 1 else etiquettes[:k], key=etiquettes.count)
