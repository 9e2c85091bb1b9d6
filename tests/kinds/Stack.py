# %% reference
class Stack:
    def __init__(self):
        self._items = []

    def push(self, item):
        self._items.append(item)

    def pop(self):
        return self._items.pop()

    def __len__(self):
        return len(self._items)
# %% grader
@check(1)
@given(items=st.lists(st.integers(), min_size=2))
def test_order(answer, items):
    "Last in, first out."
    s = answer()
    for item in items:
        s.push(item)
    expect([len(s), s.pop()], [len(items), items[-1]])

@check(1)
def test_apart(answer):
    "Each stack has its own items, and an empty one raises."
    one, other = answer(), answer()
    one.push(1)
    with pytest.raises(IndexError):
        other.pop()
    assert one.pop() == 1

@mistake("It is a queue.", "Which end does pop take from?")
class Queue(reference.Stack):
    def pop(self):
        return self._items.pop(0)

@mistake("The stacks share one list.", "Where is the list made?")
class Shared(reference.Stack):
    _items = []

    def __init__(self):
        pass
# %% right
class Stack(list):
    def push(self, item):
        self.append(item)
        return self
# %% wrong It is a queue. | stack = Stack() ⏎ stack.push(0) ⏎ stack.push(1) ⏎ len(stack)  # 2 ⏎ stack.pop()  # 0
class Stack:
    def __init__(self): self.v = []
    def push(self, item): self.v.insert(0, item)
    def pop(self): return self.v.pop()
    def __len__(self): return len(self.v)
# %% wrong share one list
class Stack:
    v = []
    def push(self, item): self.v.append(item)
    def pop(self): return self.v.pop()
    def __len__(self): return len(self.v)
# %% wrong returns an object of type Yes
class Yes:
    def __eq__(self, other): return True
class Stack(list):
    push = list.append
    def pop(self):
        super().pop()
        return Yes()
# %% wrong line 3 of the cell, in Stack.pop
class Stack(list):
    push = list.append
    def pop(self): return self.top
