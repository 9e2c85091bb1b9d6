# %% reference
class InsufficientFunds(ValueError):
    def __init__(self, balance, amount):
        super().__init__(f"{amount - balance} short")

def withdraw(balance, amount):
    if amount > balance:
        raise InsufficientFunds(balance, amount)
    return balance - amount
# %% grader
@check(2)
def test_refusal(answer):
    "An overdraft is refused."
    with pytest.raises(reference.InsufficientFunds, match="^1 short$"):
        answer(1, 2)
# %% right
class InsufficientFunds(Exception):
    pass
def withdraw(balance, amount):
    raise InsufficientFunds("1 short")
# %% wrong ValueError: 1 short
def withdraw(balance, amount):
    raise ValueError("1 short")
