# %% reference
def greet(name):
    print(f"Hello, {name}!")
# %% grader
@check(1)
def test_text(answer, capsys):
    "It greets."
    answer("Al")
    expect(capsys.readouterr().out, "Hello, Al!\n")

@check(1)
@given(name=st.text("ab"))
def test_any_name(answer, name, capsys):
    "It greets anyone."
    reference.greet(name)
    expected = capsys.readouterr().out
    answer(name)
    expect(capsys.readouterr().out, expected)

@mistake("A space comes before the mark.", "What does print put between its arguments?")
def spaced(name):
    print("Hello,", name, "!")
# %% right
import sys
def greet(name):
    sys.stdout.write("Hello, " + name + "!\n")
# %% wrong A space comes before | 'Hello, Al !\n'
def greet(name):
    print(f"Hello, {name} !")
# %% wrong your code gives ''
def greet(name):
    return f"Hello, {name}!\n"
