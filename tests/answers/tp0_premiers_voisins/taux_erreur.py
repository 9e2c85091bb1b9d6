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


# %% wrong successes: the accuracy
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(exemples, mesures, k) == etiquette:
            erreurs += 1
    return erreurs / len(tests)


# %% wrong count: no division
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(exemples, mesures, k) != etiquette:
            erreurs += 1
    return erreurs


# %% wrong percent: times 100
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(exemples, mesures, k) != etiquette:
            erreurs += 1
    return 100 * erreurs / len(tests)


# %% wrong by_examples: another denominator
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(exemples, mesures, k) != etiquette:
            erreurs += 1
    return erreurs / len(exemples)


# %% wrong on_tests: learns from the tests
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(tests, mesures, k) != etiquette:
            erreurs += 1
    return erreurs / len(tests)


# %% wrong on_both: the tests join the examples
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(exemples + tests, mesures, k) != etiquette:
            erreurs += 1
    return erreurs / len(tests)


# %% wrong learns_as_it_goes: each test joins the examples
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(exemples, mesures, k) != etiquette:
            erreurs += 1
        exemples = exemples + [(mesures, etiquette)]
    return erreurs / len(tests)


# %% wrong one_neighbour: ignores k
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(exemples, mesures, 1) != etiquette:
            erreurs += 1
    return erreurs / len(tests)


# %% wrong rounded: four decimals
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(exemples, mesures, k) != etiquette:
            erreurs += 1
    return round(erreurs / len(tests), 4)


# %% wrong floor: integer division
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(exemples, mesures, k) != etiquette:
            erreurs += 1
    return erreurs // len(tests)


# %% wrong return_in_loop: first test only
def taux_erreur(exemples, tests, k):
    erreurs = 0
    for mesures, etiquette in tests:
        if predire(exemples, mesures, k) != etiquette:
            erreurs += 1
        return erreurs / len(tests)


# %% wrong trusts_known_tests: an example can be misclassified too
def taux_erreur(exemples, tests, k):
    return sum((m, c) not in exemples and predire(exemples, m, k) != c for m, c in tests) / len(tests)


# %% wrong label_within_label: '1' passes for '11'
def taux_erreur(exemples, tests, k):
    return sum(str(c) not in str(predire(exemples, m, k)) for m, c in tests) / len(tests)

# %% wrong tie_is_error: ties count as errors
def taux_erreur(exemples, tests, k):
    return sum(list(classes_en_tete([c for _, c in k_plus_proches(exemples, m, k)])) != [e] for m, e in tests) / len(tests)
