# %% right lower_case
choix_detecteur = "c"


# %% wrong a: another option
choix_detecteur = "A"
