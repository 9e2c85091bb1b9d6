# %% reference
from dataclasses import dataclass

@dataclass
class Point:
    x: float
    y: float

    def __add__(self, other):
        return Point(self.x + other.x, self.y + other.y)

    def __rmul__(self, factor):
        return Point(factor * self.x, factor * self.y)

    def moved(self, x=0):
        self.x += x
        return self
# %% grader
@check(1)
def test_operators(answer):
    "Points add up, and scale."
    assert answer(1, 2) + 2 * answer(3, y=4) == answer(7, 10)
    expect(answer(1, 2) + reference.Point(1, 1), reference.Point(2, 3))

@check(1)
def test_state(answer):
    "A point moves itself."
    p = answer(1, 2)
    p.y = 5
    assert p.moved(x=2) is p
    expect([p.x, p.y, repr(p), p.__eq__(answer(3, 5))], [3, 5, "Point(x=3, y=5)", True])
# %% right
class Point:
    def __init__(self, x, y): self.x, self.y = x, y
    def __add__(self, o): return Point(self.x + o.x, self.y + o.y)
    def __rmul__(self, k): return Point(k * self.x, k * self.y)
    def __eq__(self, o): return (self.x, self.y) == (o.x, o.y)
    def __repr__(self): return f"Point(x={self.x}, y={self.y})"
    def moved(self, x):
        self.x += x
        return self
# %% wrong point = Point(1, 2) | (2 * point2)
class Point:
    def __init__(self, x, y): self.x, self.y = x, y
    def __add__(self, o): return self
    def __rmul__(self, k): return self
    def __eq__(self, o): return True
