# %% right plain
def classe_majoritaire(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    return max(voix, key=voix.get)


# %% right random_ties
import random


def classe_majoritaire(etiquettes):
    return random.choice(classes_en_tete(etiquettes))


# %% right counter
from collections import Counter


def classe_majoritaire(etiquettes):
    return Counter(etiquettes[::-1]).most_common(1)[0][0]


# %% wrong first_on_tie: the first label, leading or not
def classe_majoritaire(etiquettes):
    voix = {}
    for e in etiquettes:
        voix[e] = voix.get(e, 0) + 1
    return max(voix, key=voix.get) if len(classes_en_tete(etiquettes)) == 1 else etiquettes[0]
