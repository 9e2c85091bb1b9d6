# %% right plain
import random


def vote_au_hasard(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    return random.choice(tete)


# %% right shuffled
import random


def vote_au_hasard(etiquettes, k):
    urne = etiquettes[:k]
    random.shuffle(urne)
    return classe_majoritaire(urne)


# %% right own_generator
import random


def vote_au_hasard(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    return tete[random.Random().randrange(len(tete))]


# %% wrong knockout: successive coin flips
import random


def vote_au_hasard(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    choix = tete[0]
    for e in tete[1:]:
        choix = random.choice([choix, e])
    return choix
