from bareme.checks import check, close, mistake, unpack
from reference import tp0_premiers_voisins as reference


@check(0.5)
def test_repeated_minimum(answer):
    """Le coût des trois recherches de minimum est exact."""
    found, _ = unpack(answer.value(), "par minimums", "par tri")
    assert close(found, reference.comparaisons[0]), (
        "Combien de comparaisons pour le minimum de 3 valeurs ? Et combien de valeurs au tour suivant ?"
    )


@check(0.5)
def test_sort(answer):
    """Le coût du tri est juste."""
    _, found = unpack(answer.value(), "par minimums", "par tri")
    assert close(found, reference.comparaisons[1]), (
        "Le logarithme est en base 2 : quelle puissance de 2 vaut n ? Le coût du tri dépend-il de k ?"
    )


@mistake(
    "Le coût des minimums est l’estimation k × n, et non le compte exact.",
    "Combien de comparaisons faut-il pour trouver le plus petit de deux nombres ? De trois ?",
    shows=lambda answer: close(answer.value()[0], 3072),
)
def estimate():
    return 3072, 10240


@mistake(
    "Le logarithme n’est pas pris en base 2.",
    "Quelle puissance de 2 vaut 1024 ? Est-ce ce que donne math.log(1024) ?",
    shows=lambda answer: any(close(answer.value()[1], cost, atol=5) for cost in (7098, 3083)),
)
def other_logarithm():
    return 3066, 7098
