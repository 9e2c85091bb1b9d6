# %% right plain
def k_plus_proches(exemples, point, k):
    ranges = sorted(exemples, key=lambda e: distance(e[0], point))
    return ranges[:k]


# %% right repeated_minimum
def k_plus_proches(exemples, point, k):
    reste = list(exemples)
    voisins = []
    while reste and len(voisins) < k:
        meilleur, record = 0, float("inf")
        for i in range(len(reste)):
            d = distance(reste[i][0], point)
            if d < record:
                meilleur, record = i, d
        voisins.append(reste.pop(meilleur))
    return voisins


# %% right ties_to_last
def k_plus_proches(exemples, point, k):
    reste = list(exemples)
    voisins = []
    while reste and len(voisins) < k:
        meilleur, record = 0, float("inf")
        for i in range(len(reste)):
            d = distance(reste[i][0], point)
            if d <= record:
                meilleur, record = i, d
        voisins.append(reste.pop(meilleur))
    return voisins


# %% right decorated
def k_plus_proches(exemples, point, k):
    return tuple(e for _, e in sorted((distance(point, e[0]), e) for e in exemples)[:k])


# %% wrong empties: pops from the caller's list
def k_plus_proches(exemples, point, k):
    reste = exemples
    voisins = []
    while reste and len(voisins) < k:
        meilleur, record = 0, float("inf")
        for i in range(len(reste)):
            d = distance(reste[i][0], point)
            if d < record:
                meilleur, record = i, d
        voisins.append(reste.pop(meilleur))
    return voisins


# %% wrong past_the_end: crashes when k > n
def k_plus_proches(exemples, point, k):
    reste = list(exemples)
    voisins = []
    while len(voisins) < k:
        meilleur, record = 0, float("inf")
        for i in range(len(reste)):
            d = distance(reste[i][0], point)
            if d < record:
                meilleur, record = i, d
        voisins.append(reste.pop(meilleur))
    return voisins


# %% wrong by_index: equal distances find the same example
def k_plus_proches(exemples, point, k):
    d = [distance(e[0], point) for e in exemples]
    return [exemples[d.index(x)] for x in sorted(d)[:k]]
