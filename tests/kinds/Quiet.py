# %% reference
class Quiet:
    def __enter__(self):
        return 1

    def __exit__(self, kind, error, traceback):
        return kind is KeyError
# %% grader
@check(2)
def test_swallows(answer):
    "It gives 1, and swallows a KeyError."
    with answer() as one:
        assert one + 1 == 2
        raise KeyError("a")
# %% right
class Quiet:
    def __enter__(self): return 1
    def __exit__(self, kind, error, traceback): return isinstance(error, KeyError)
# %% wrong quiet.__exit__(KeyError, KeyError('a'), None) ⏎ Your result: None ⏎ A right result: True
class Quiet:
    def __enter__(self): return 1
    def __exit__(self, *why): pass
# %% wrong quiet.__enter__()
class Quiet:
    def __enter__(self): pass
    def __exit__(self, *why): return True
