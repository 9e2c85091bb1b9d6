# %% reference
class Node:
    def __init__(self, rest):
        self.rest = rest

def length(node):
    return 1 + length(node.rest) if node else 0
# %% grader
@check(2)
def test_length(answer):
    "It counts the nodes."
    assert answer(None) == 0
    assert answer(reference.Node(reference.Node(None))) == 2
# %% right
def length(node):
    return 0 if node is None else length(node.rest) + 1
# %% wrong length(Node(rest=Node(rest=None))) ⏎ Your result: 4 | One small change
def length(node):
    return 2 + length(node.rest) if node else 0
