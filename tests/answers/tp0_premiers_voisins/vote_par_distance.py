# %% right plain
def vote_par_distance(etiquettes, distances, k):
    poids = {e: 0 for e in classes_en_tete(etiquettes[:k])}
    for i in range(k):
        if etiquettes[i] in poids:
            poids[etiquettes[i]] += 1 / (distances[i] + 1e-6)
    return max(poids, key=poids.get)


# %% right one_key
def vote_par_distance(etiquettes, distances, k):
    def cle(c):
        p = [1 / (d + 1e-6) for e, d in zip(etiquettes[:k], distances) if e == c]
        return len(p), sum(p), c
    return max(set(etiquettes[:k]), key=cle)


# %% right mean_weight
def vote_par_distance(etiquettes, distances, k):
    poids = {e: 0 for e in classes_en_tete(etiquettes[:k])}
    for i in range(k):
        if etiquettes[i] in poids:
            poids[etiquettes[i]] += 1 / (distances[i] + 1e-6) / k
    return max(poids, key=poids.get)


# %% wrong no_epsilon: divides by zero
def vote_par_distance(etiquettes, distances, k):
    poids = {e: 0 for e in classes_en_tete(etiquettes[:k])}
    for i in range(k):
        if etiquettes[i] in poids:
            poids[etiquettes[i]] += 1 / (distances[i])
    return max(poids, key=poids.get)


# %% wrong outsider: a beaten class can win a tie
def vote_par_distance(etiquettes, distances, k):
    poids = {e: 0 for e in (etiquettes[:k] if len(classes_en_tete(etiquettes[:k])) > 1 else classes_en_tete(etiquettes[:k]))}
    for i in range(k):
        if etiquettes[i] in poids:
            poids[etiquettes[i]] += 1 / (distances[i] + 1e-6)
    return max(poids, key=poids.get)
