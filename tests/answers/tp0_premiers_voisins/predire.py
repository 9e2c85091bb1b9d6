# %% right plain
def predire(exemples, point, k):
    voisins = k_plus_proches(exemples, point, k)
    return classe_majoritaire([e for _, e in voisins])


# %% right other_ties
def predire(exemples, point, k):
    voisins = k_plus_proches(exemples[::-1], point, k)
    return max(classes_en_tete([e for _, e in voisins]))


# %% right own_sort
import math


def predire(exemples, point, k):
    e = [c for _, c in sorted((math.dist(m, point), c) for m, c in exemples)[:k]]
    return max(e, key=e.count)


# %% wrong one: ignores k
def predire(exemples, point, k):
    voisins = k_plus_proches(exemples, point, 1)
    return classe_majoritaire([e for _, e in voisins])


# %% wrong three: always three neighbours
def predire(exemples, point, k):
    voisins = k_plus_proches(exemples, point, 3)
    return classe_majoritaire([e for _, e in voisins])


# %% wrong everyone: all examples vote
def predire(exemples, point, k):
    voisins = k_plus_proches(exemples, point, k)
    return classe_majoritaire([e for _, e in exemples])


# %% wrong odd: makes k odd
def predire(exemples, point, k):
    k += 1 - k % 2
    voisins = k_plus_proches(exemples, point, k)
    return classe_majoritaire([e for _, e in voisins])


# %% wrong by_range: crashes when k > n
def predire(exemples, point, k):
    voisins = k_plus_proches(exemples, point, k)
    return classe_majoritaire([voisins[i][1] for i in range(k)])


# %% wrong exact_match: an identical example decides
def predire(exemples, point, k):
    voisins = k_plus_proches(exemples, point, k)
    if voisins[0][0] == point:
        return voisins[0][1]
    return classe_majoritaire([e for _, e in voisins])


# %% wrong weighted: weighs the votes
def predire(exemples, point, k):
    voisins = k_plus_proches(exemples, point, k)
    return max((e for _, e in voisins), key=lambda c: sum(1 / (distance(m, point) + 1e-6) for m, e in voisins if e == c))


# %% wrong widens: a tie brings in more than k neighbours
def predire(exemples, point, k):
    return vote_elargi([c for _, c in k_plus_proches(exemples, point, len(exemples))], min(k, len(exemples)))

# %% wrong list: list of leaders
def predire(exemples, point, k):
    v = [e for _, e in k_plus_proches(exemples, point, k)]
    return classes_en_tete(v)
