from bareme.checks import check, mistake
from graders.tp8_projet.cases import SWAPPED, expect_score, starts_with
from reference import tp8_projet as reference


@check(0.25)
def test_precision(answer):
    """La précision du lidar est juste."""
    expect_score(answer, 0, reference.scores_lidar, "Parmi les alertes du lidar, quelle part est justifiée ?")


@check(0.25)
def test_recall(answer):
    """Le rappel du lidar est juste."""
    expect_score(
        answer, 1, reference.scores_lidar, "Parmi les vrais obstacles, quelle part le lidar voit-il ?"
    )


@check(0.25)
def test_f1(answer):
    """Le F1 du lidar est juste."""
    expect_score(answer, 2, reference.scores_lidar, "Le F1 est une moyenne de ces deux nombres : laquelle ?")


@mistake(*SWAPPED, shows=starts_with(0.75, 0.9))
def swapped():
    return 0.75, 0.9, 0.82
