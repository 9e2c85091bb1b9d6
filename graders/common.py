"""What the graders of every assignment share: data to draw, and checks of a result and of a gradient."""

import numpy as np
from hypothesis import strategies as st

from bareme.checks import as_array, close, expect, fail, unpack

seeds = st.integers(0, 2**32 - 1)


def floats(*values):
    """The arguments of a call, with each list as a float array."""
    return tuple(np.array(value, dtype=float) if isinstance(value, list) else value for value in values)


def measures(rng, *shape):
    """Ordinary values, with one decimal so that they can be worked by hand."""
    return rng.normal(0.5, 2, shape).round(1)


@st.composite
def tables(draw, rows=(1, 12), columns=(1, 4)):
    """A table, and a generator for what goes with it. A failing case shrinks to the smallest shape."""
    shape = draw(st.integers(*rows)), draw(st.integers(*columns))
    rng = np.random.default_rng(draw(seeds))
    return measures(rng, *shape), rng


def labels(classes, min_size=1, max_size=12):
    return st.lists(st.sampled_from(classes), min_size=min_size, max_size=max_size).map(np.array)


def expect_part(found, expected, names, name, **leeway):
    """Compare one of the parts of a result, which has these `names`."""
    part = names.index(name)
    expect(unpack(found, *names)[part], expected[part], name, **leeway)


def slopes(cost, point, step=1e-4):
    """The gradient of `cost` at `point`, which is a number or an array, by central differences."""
    point = np.asarray(point, dtype=float)
    shifts = step * np.eye(point.size).reshape(point.size, *point.shape)
    rises = [as_array(cost(point + shift), ()) - as_array(cost(point - shift), ()) for shift in shifts]
    return np.reshape(rises, point.shape) / (2 * step)


def expect_gradient(gradient, cost, point, name):
    """`cost` is the student's own, so a wrong cost with its true gradient passes."""
    measured = slopes(cost, point)
    if not close(gradient, measured, atol=1e-4, rtol=1e-4, squeeze=True):
        shown = measured.round(4).tolist()
        fail(f"Autour de ce point, la pente de votre coût vaut {shown} : ce n’est pas votre {name}.")
