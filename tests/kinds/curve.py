# %% reference
import matplotlib.pyplot as plt

def curve(x, y):
    ax = plt.subplots()[1]
    ax.plot(x, y)
    ax.set_xlabel("t")
    return ax
# %% grader
@check(1)
def test_label(answer):
    "The axis is named."
    expect(answer([0, 1], [2, 3]).get_xlabel(), "t")

@check(1)
def test_points(answer):
    "One curve is drawn."
    answer([0, 1], [2, 3])
    (figure,) = answer.figures()
    (line,) = figure.axes[0].lines
    expect(line.get_xydata(), [[0, 2], [1, 3]], "the points")
# %% right
def curve(x, y):
    import matplotlib.pyplot as plt
    plt.plot(x, y)
    plt.xlabel("t")
    ax = plt.gca()
    plt.show()
    return ax
# %% wrong For the points | axes = curve([0, 1], [2, 3]) ⏎ axes.get_xlabel()  # ''
import matplotlib.pyplot as plt
def curve(x, y):
    plt.plot(y, x)
    return plt.gca()
