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


# %% wrong any_neighbour: draws among all voters
import random


def vote_au_hasard(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    return random.choice(etiquettes[:k])


# %% wrong any_on_tie: a beaten class can be drawn
import random


def vote_au_hasard(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    return tete[0] if len(tete) == 1 else random.choice(etiquettes[:k])


# %% wrong seeded: the same draw each time
import random


def vote_au_hasard(etiquettes, k):
    random.seed(0)
    tete = classes_en_tete(etiquettes[:k])
    return random.choice(tete)


# %% wrong coin: two classes only
import random


def vote_au_hasard(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    return random.choice(tete[:2])


# %% wrong past_the_end: randint includes its bound
import random


def vote_au_hasard(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    return tete[random.randint(0, len(tete))]


# %% wrong knockout: successive coin flips
import random


def vote_au_hasard(etiquettes, k):
    tete = classes_en_tete(etiquettes[:k])
    choix = tete[0]
    for e in tete[1:]:
        choix = random.choice([choix, e])
    return choix


# %% wrong ignores_k: the whole list votes
import random


def vote_au_hasard(etiquettes, k):
    tete = classes_en_tete(etiquettes)
    return random.choice(tete)


# %% wrong rounded_draw: the ends have half a chance
import random
def vote_au_hasard(etiquettes, k):
    t = classes_en_tete(etiquettes[:k])
    return t[round(random.random() * (len(t) - 1))]


# %% wrong wrapped_draw: the first has two chances
import random
def vote_au_hasard(etiquettes, k):
    t = classes_en_tete(etiquettes[:k])
    return t[random.randint(0, len(t)) % len(t)]


# %% wrong draws_in_whole_list: frequent classes are favoured
import random
def vote_au_hasard(etiquettes, k):
    t = classes_en_tete(etiquettes[:k])
    return random.choice([e for e in etiquettes if e in t])


# %% wrong takes_turns: no chance at all
def vote_au_hasard(etiquettes, k):
    t = classes_en_tete(etiquettes[:k])
    vote_au_hasard.n = getattr(vote_au_hasard, 'n', 0) + 1
    return t[vote_au_hasard.n % len(t)]

# %% wrong digit_modulo: 40 30 30
import random
def vote_au_hasard(etiquettes, k):
    t = classes_en_tete(etiquettes[:k])
    return t[random.randint(0, 9) % len(t)]

# %% wrong sixty_forty: randint(1, 10) < 5
import random
def vote_au_hasard(etiquettes, k):
    t = classes_en_tete(etiquettes[:k])
    return t[random.randint(1, 10) < 5] if len(t) == 2 else random.choice(t)

# %% wrong else_first: outsider replaced by the first leader
import random
def vote_au_hasard(etiquettes, k):
    t = classes_en_tete(etiquettes[:k])
    return e if (e := random.choice(etiquettes[:k])) in t else t[0]
