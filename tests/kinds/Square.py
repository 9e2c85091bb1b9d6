# %% reference
class Shape:
    pass

class Square(Shape):
    def __init__(self, side):
        self.side = side

    @classmethod
    def unit(cls):
        return cls(1)

    @property
    def area(self):
        return self.side**2
# %% grader
@check(2)
def test_shape(answer):
    "A square is a shape."
    square = answer.unit()
    assert isinstance(square, reference.Shape) and isinstance(square, answer)
    assert answer(3).area == 9
    assert square == answer(1) != answer(2)
# %% right
class Shape: pass
class Square(Shape):
    def __init__(self, side): self._side = side
    unit = staticmethod(lambda: Square(1))
    area = property(lambda self: self._side**2)
# %% wrong Square.unit()
class Square:
    def __init__(self, side): self.side, self.area = side, side**2
    unit = staticmethod(lambda: Square(1))
# %% wrong is @property missing?
class Shape: pass
class Square(Shape):
    def __init__(self, side): self.side = side
    unit = staticmethod(lambda: Square(1))
    def area(self): return self.side**2
# %% wrong .area  # 6 ⏎ Your result: 6 ⏎ A right result: 9
class Shape: pass
class Square(Shape):
    def __init__(self, side): self.side, self.area = side, side * 2
    unit = staticmethod(lambda: Square(1))
