# %% right fractions
scores_lidar = (90 / 100, 90 / 120, 2 * 90 / (2 * 90 + 10 + 30))


# %% right truncated
scores_lidar = np.array([0.9, 0.75, 0.81])


# %% wrong half_f1: the factor 2 is missing
scores_lidar = (0.9, 0.75, 0.41)
