from bareme.checks import check, mistake
from graders.tp8_projet.cases import SWAPPED, expect_score, starts_with
from reference import tp8_projet as reference


@check(0.25)
def test_precision(answer):
    """La précision du sonar est juste."""
    expect_score(answer, 0, reference.scores_sonar, "Parmi les alertes du sonar, quelle part est justifiée ?")


@check(0.25)
def test_recall(answer):
    """Le rappel du sonar est juste."""
    expect_score(
        answer, 1, reference.scores_sonar, "Parmi les vrais obstacles, quelle part le sonar voit-il ?"
    )


@check(0.25)
def test_f1(answer):
    """Le F1 du sonar est juste."""
    expect_score(answer, 2, reference.scores_sonar, "Le F1 est une moyenne de ces deux nombres : laquelle ?")


@mistake(*SWAPPED, shows=starts_with(0.95, 0.6))
def swapped():
    return 0.95, 0.6, 0.74
