# %% right plain
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(exemples, mesures, k) != etiquette:
            erreurs += 1
    return erreurs / len(tests)


# %% right from_successes
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(exemples, mesures, k) == etiquette:
            erreurs += 1
    return 1 - erreurs / len(tests)


# %% right random_ties
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if vote_au_hasard([e for _, e in k_plus_proches(exemples, mesures, k)], min(k, len(exemples))) != etiquette:
            erreurs += 1
    return erreurs / len(tests)


# %% wrong one_neighbour: ignores k
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(exemples, mesures, 1) != etiquette:
            erreurs += 1
    return erreurs / len(tests)


# %% wrong tie_is_error: ties count as errors
def taux_erreur(exemples, tests, k):
    return sum(list(classes_en_tete([c for _, c in k_plus_proches(exemples, m, k)])) != [e] for m, e in tests) / len(tests)
