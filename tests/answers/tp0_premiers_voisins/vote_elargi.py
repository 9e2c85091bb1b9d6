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


# %% wrong once: if for while
def vote_elargi(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    if len(tete) > 1 and k < len(etiquettes):
        k += 1
        tete = classes_en_tete(etiquettes[:k])
    return tete[0]


# %% wrong by_two: steps of 2
def vote_elargi(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    while len(tete) > 1 and k < len(etiquettes):
        k += 2
        tete = classes_en_tete(etiquettes[:k])
    return tete[0]


# %% wrong narrows: lowers k
def vote_elargi(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    while len(tete) > 1:
        k -= 1
        tete = classes_en_tete(etiquettes[:k])
    return tete[0]


# %% wrong stops_short: the last label never votes
def vote_elargi(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    while len(tete) > 1 and k < len(etiquettes) - 1:
        k += 1
        tete = classes_en_tete(etiquettes[:k])
    return tete[0]


# %% wrong pairs_only: misses three-way ties
def vote_elargi(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    while len(tete) == 2 and k < len(etiquettes):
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


# %% wrong tied_only: other classes cannot come back
def vote_elargi(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    while len(tete) > 1 and k < len(etiquettes):
        k += 1
        tete = classes_en_tete([e for e in etiquettes[:k] if e in tete])
    return tete[0]


# %% wrong ten_more: gives up after ten
def vote_elargi(etiquettes, k):
    etiquettes = etiquettes[:k + 10]
    tete = classes_en_tete(etiquettes[:k])
    while len(tete) > 1 and k < len(etiquettes):
        k += 1
        tete = classes_en_tete(etiquettes[:k])
    return tete[0]


# %% wrong two_way_ties_only: stops at a tie of three
def vote_elargi(etiquettes, k):
    t = t0 = classes_en_tete(etiquettes[:k])
    k0 = k
    while len(t) == 2 and k < len(etiquettes):
        k += 1
        t = classes_en_tete(etiquettes[:k])
    return t[0]

# %% wrong limit_100: a hundred widenings at most
def vote_elargi(etiquettes, k):
    t = classes_en_tete(etiquettes[:k])
    fin = k + 100
    while k < fin and len(t) > 1 and k < len(etiquettes):
        k += 1
        t = classes_en_tete(etiquettes[:k])
    return t[0]
