from bareme.checks import cases, check, expect, mistake


@check(1)
@cases(("21", 21.0), ("-3.5", -3.5))
def test_value(answer, typed, celsius):
    """The number that is typed is returned."""
    expect(answer.typing(typed)(), celsius)


@check(1)
@cases(("21", "Recorded 21.0 °C\n"), ("3.14", "Recorded 3.1 °C\n"))
def test_receipt(answer, typed, receipt, capsys):
    """It is printed with one decimal."""
    answer.typing(typed)()
    expect(capsys.readouterr().out, receipt, "what is printed")


@check(1)
def test_asks_again(answer, capsys):
    """It complains and asks again, for as long as it is not given a number."""
    expect(answer.typing("warm", "", "20")(), 20)
    expect(capsys.readouterr().out.count("That is not a number."), 2, "the number of complaints")


@mistake("It asks only once.", "What should happen after a ValueError?", keeps=0.6)
def asks_once():
    celsius = float(input())
    print(f"Recorded {celsius:.1f} °C")
    return celsius
