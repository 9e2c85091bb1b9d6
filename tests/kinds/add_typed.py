# %% reference
def add_typed():
    return int(input()) + int(input())
# %% grader
@check(2)
def test_sum(answer):
    "It adds two numbers."
    expect(answer.typing("2", "3")(), 5)
# %% right
import sys
def add_typed():
    return int(input("First? ")) + int(sys.stdin.readline())
# %% wrong # At the keyboard, type: '2', '3' ⏎ add_typed()
def add_typed():
    return int(input() + input())
# %% wrong once more than there are lines
def add_typed():
    return sum(int(input()) for _ in range(3))
