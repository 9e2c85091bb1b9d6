# %% right rounded
scores_sonar = [0.6, 0.95, 0.74]


# %% wrong arithmetic_mean: in place of the harmonic one
scores_sonar = (0.6, 0.95, 0.775)
