# %% right plain
remede = "b"


# %% wrong every_letter: gives all the choices
remede = "abcd"
