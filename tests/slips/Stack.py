# %% reference
class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()


# %% grader
@check(2)
@cases([1], [1, 2], [3, 1, 2])
def test_order(answer, items):
    """The last item in is the first out."""
    stack = answer()
    for item in items:
        stack.push(item)
    expect([stack.pop() for _ in items], items[::-1])


# %% queue 0.5 line=9 any
class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop(0)


# %% no_self 0.5 line=6 NameError
class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        items.append(item)

    def pop(self):
        return self.items.pop()
