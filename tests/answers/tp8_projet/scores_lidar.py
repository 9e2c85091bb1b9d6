# %% right fractions
scores_lidar = (90 / 100, 90 / 120, 2 * 90 / (2 * 90 + 10 + 30))

# %% right rounded
scores_lidar = [0.9, 0.75, 0.82]

# %% right truncated
scores_lidar = np.array([0.9, 0.75, 0.81])

# %% wrong swapped: recall first
scores_lidar = (0.75, 0.9, 0.82)

# %% wrong accuracy: in place of F1
scores_lidar = (0.9, 0.75, 0.96)

# %% wrong half_f1: the factor 2 is missing
scores_lidar = (0.9, 0.75, 0.41)

# %% wrong accuracy_for_precision: accuracy for precision
scores_lidar = (0.96, 0.75, 0.82)
