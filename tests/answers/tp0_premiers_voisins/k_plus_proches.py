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


# %% wrong farthest: sorts the other way
def k_plus_proches(exemples, point, k):
    ranges = sorted(exemples, key=lambda e: distance(e[0], point), reverse=True)
    return ranges[:k]


# %% wrong labels: labels only
def k_plus_proches(exemples, point, k):
    ranges = sorted(exemples, key=lambda e: distance(e[0], point))
    return [e[1] for e in ranges[:k]]


# %% wrong sorts_in_place: reorders the list
def k_plus_proches(exemples, point, k):
    ranges = exemples
    ranges.sort(key=lambda e: distance(e[0], point))
    return ranges[:k]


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


# %% wrong same_minimum: never removes
def k_plus_proches(exemples, point, k):
    reste = list(exemples)
    voisins = []
    while reste and len(voisins) < k:
        meilleur, record = 0, float("inf")
        for i in range(len(reste)):
            d = distance(reste[i][0], point)
            if d < record:
                meilleur, record = i, d
        voisins.append(reste[meilleur])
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


# %% wrong finite_infinity: starts from 1e6
def k_plus_proches(exemples, point, k):
    reste = list(exemples)
    voisins = []
    while reste and len(voisins) < k:
        meilleur, record = 0, 1e6
        for i in range(len(reste)):
            d = distance(reste[i][0], point)
            if d < record:
                meilleur, record = i, d
        voisins.append(reste.pop(meilleur))
    return voisins


# %% wrong skips_itself: drops an example at distance 0
def k_plus_proches(exemples, point, k):
    ranges = sorted([e for e in exemples if e[0] != point], key=lambda e: distance(e[0], point))
    return ranges[:k]


# %% wrong by_index: equal distances find the same example
def k_plus_proches(exemples, point, k):
    d = [distance(e[0], point) for e in exemples]
    return [exemples[d.index(x)] for x in sorted(d)[:k]]


# %% wrong by_dict: equal distances overwrite each other
def k_plus_proches(exemples, point, k):
    d = {distance(e[0], point): e for e in exemples}
    return [d[x] for x in sorted(d)[:k]]


# %% wrong file_order: right neighbours, not ranked
def k_plus_proches(exemples, point, k):
    ranges = sorted(exemples, key=lambda e: distance(e[0], point))
    return sorted(ranges[:k], key=exemples.index)


# %% wrong rounded: rounds the distances
def k_plus_proches(exemples, point, k):
    ranges = sorted(exemples, key=lambda e: round(distance(e[0], point), 6))
    return ranges[:k]


# %% wrong manhattan: another distance
def k_plus_proches(exemples, point, k):
    ranges = sorted(exemples, key=lambda e: sum(abs(x - y) for x, y in zip(e[0], point)))
    return ranges[:k]


# %% wrong ten_million_at_most: nothing is further than 1e7
def k_plus_proches(exemples, point, k):
    return sorted([e for e in exemples if distance(e[0], point) < 1e7], key=lambda e: distance(e[0], point))[:k]

# %% wrong k_plus_one: one too many
def k_plus_proches(exemples, point, k):
    return sorted(exemples, key=lambda e: distance(e[0], point))[:k + 1]
