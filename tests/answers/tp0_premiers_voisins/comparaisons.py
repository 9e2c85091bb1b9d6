# %% right plain
comparaisons = (3066, 10240)


# %% right computed
import math

comparaisons = [sum(1024 - i for i in (1, 2, 3)), 1024 * math.log2(1024)]


# %% wrong never_shrinks: forgets the removals
comparaisons = (3069, 10240)
