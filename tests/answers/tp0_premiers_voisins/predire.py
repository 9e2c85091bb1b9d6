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


# %% wrong by_range: crashes when k > n
def predire(exemples, point, k):
    voisins = k_plus_proches(exemples, point, k)
    return classe_majoritaire([voisins[i][1] for i in range(k)])


# %% wrong weighted: weighs the votes
def predire(exemples, point, k):
    voisins = k_plus_proches(exemples, point, k)
    return max((e for _, e in voisins), key=lambda c: sum(1 / (distance(m, point) + 1e-6) for m, e in voisins if e == c))
