# %% right spaced
valeur_du_score = " B "


# %% wrong a: another option
valeur_du_score = "A"
