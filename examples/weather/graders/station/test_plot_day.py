from bareme.checks import check, expect, mistake
from reference import station as reference


def axes_of(answer):
    answer([6, 12, 18], [4.5, 11.0, 8.0])
    figures = answer.figures()
    expect(len(figures), 1, "the number of figures")
    return figures[0].axes[0]


@check(2)
def test_curve(answer):
    """One curve goes through the readings."""
    curves = [line.get_xydata() for line in axes_of(answer).lines]
    expect(curves, [[[6, 4.5], [12, 11], [18, 8]]], "the points of the curves")


@check(1)
def test_labels(answer):
    """Both axes are named."""
    axes = axes_of(answer)
    expect([axes.get_xlabel(), axes.get_ylabel()], ["Hour", "Temperature (°C)"], "the labels")


@mistake("The axes are swapped.", "Which of plot's arguments goes along the bottom?", keeps=0.6)
def swapped(hours, readings):
    reference.plot_day(readings, hours)
