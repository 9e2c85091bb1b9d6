# %% right plain
diagnostic = "c"


# %% right as_printed
diagnostic = " c."


# %% wrong choice_a: another choice
diagnostic = "a"
