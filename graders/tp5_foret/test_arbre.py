import numpy as np
from hypothesis import strategies as st

from bareme.checks import cases, check, mistake, passes, unchanged
from graders.common import tables
from graders.tp5_foret.cases import FULL, STUMP, is_leaf
from graders.tp5_foret.nodes import impurity, nodes
from reference import tp5_foret as reference

EXAMPLES = [
    ([1, 2], [1, 1], FULL),
    ([1, 2, 3], [0, 1, 1], {"max_prof": 0, "min_feuille": 1}),
    ([1, 2, 3, 4], [0, 1, 0, 1], {"max_prof": 2, "min_feuille": 1}),
    ([1, 1, 1, 1, 1], [5, 0, 7, 2, 7], FULL),
    ([1, 1, 1, 2, 2], [0, 0, 1, 1, 1], STUMP),
    ([1, 2, 2, 2, 2, 3, 3, 3], [0, 0, 0, 1, 1, 1, 1, 1], STUMP),
    ([[1, 0.002], [1, 0.001]], [0, 2], STUMP),
    ([1, 2, 3, 4], [1, 0, 0, 0], {"min_feuille": 2}),
    ([1, 2, 3, 4], [0, 0, 0, 1], {"min_feuille": 2}),
    ([1, 2, 3, 4, 5, 6], [0, 0, 0, 1, 1, 2], {"min_feuille": 2}),
    ([1, 2, 3, 4, 5, 6], [0, 1, 0, 0, 1, 1], STUMP),
    ([1, 2, 3, 4, 5, 6], [0, 0, 1, 2, 3, 4], STUMP),
    ([1] * 5 + [2] * 6, [0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1], STUMP),
    (range(9), [0] * 4 + [1] * 5, {}),
    (range(10), [0] * 5 + [1] * 5, {}),
    (range(8), [0, 1] * 4, {"min_feuille": 1}),
    (range(15), np.repeat([0, 1, 2, 3], [1, 2, 4, 8]), {"max_prof": 3, "min_feuille": 1}),
    (range(12), [1, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0], {"max_prof": 1, "min_feuille": 3}),
    (np.arange(60) ** 2, [0] * 7 + [1] * 53, STUMP),
]
TINY_GAIN = [1] * 11 + [2] * 13, np.repeat([0, 1, 0, 1], [6, 5, 7, 6]), STUMP
NEARLY_PURE = [1] * 199 + [2], [0] * 199 + [1], STUMP


@st.composite
def problems(draw):
    X, rng = draw(tables(rows=(4, 20), columns=(1, 4)))
    options = {"max_prof": draw(st.integers(1, 4)), "min_feuille": draw(st.integers(1, 3))}
    return X, rng.choice([0, 1, 4], len(X)), options


drawn = problems()
every_case = cases(*EXAMPLES, draw=drawn, count=8)


def place(node):
    return f"Au nœud {' → '.join(['racine', *node.path])}, qui reçoit {len(node.y)} ligne(s)"


def best_split(node):
    if not is_leaf(node.tree) and 0 < node.left.mean() < 1:
        own, best = node.scores(node.left), node.best_score()
        assert own < best + 1e-6, f"{place(node)}, votre coupe a un Gini de {own:.4g} au lieu de {best:.4g}."


def growth(node):
    if is_leaf(node.tree) and len(node.path) < node.max_prof and (own := impurity(np.bincount(node.y))):
        assert node.best_score() > own - 1e-6, f"{place(node)}, une coupe ferait mieux que votre feuille."


def stopping(node):
    if not is_leaf(node.tree):
        assert len(node.path) < node.max_prof, f"{place(node)}, max_prof est atteint : il faut une feuille."
        assert len(set(node.y)) > 1, f"{place(node)}, il faut une feuille : ce nœud est pur."


def sides(node):
    if not is_leaf(node.tree):
        fewest = min(node.left.sum(), (~node.left).sum())
        assert fewest >= node.min_feuille, f"{place(node)}, un côté ne reçoit que {fewest} ligne(s)."


def majority(node):
    if is_leaf(node.tree):
        wins = np.sum(node.y == node.tree) == np.bincount(node.y).max()
        assert wins, f"{place(node)}, votre feuille {node.tree} n’est pas l’étiquette la plus fréquente."


def audit(answer, case, *rules, change=lambda node: node):
    for node in nodes(answer, *case):
        for rule in rules:
            rule(change(node))


@check(1.25)
@cases(*EXAMPLES, TINY_GAIN, NEARLY_PURE, draw=drawn, count=8)
def test_best_split(answer, case):
    """L’arbre pousse tant qu’il le peut, par la coupe admissible de plus petit Gini pondéré."""
    audit(answer, case, growth, best_split)


@check(1)
@cases([0, 1], [1, 0])
def test_separable(answer, order):
    """Quand une colonne sépare deux classes, c’est elle que coupe la racine."""
    X = np.column_stack([np.arange(20) % 2, np.arange(20)])[:, order]
    root = next(nodes(answer, X, [0] * 10 + [1] * 10, {})).tree
    assert not is_leaf(root) and root[0] == order.index(1), f"Il faut couper la colonne {order.index(1)}."


@check(0.5, supporting=True)
@every_case
def test_stopping(answer, case):
    """Un nœud pur, ou à la profondeur max_prof, est une feuille."""
    audit(answer, case, stopping)


@check(0.5, supporting=True)
@every_case
def test_sides(answer, case):
    """Une coupe laisse au moins min_feuille lignes de chaque côté."""
    audit(answer, case, sides)


@check(0.5, supporting=True)
@every_case
def test_leaves(answer, case):
    """Une feuille porte une des étiquettes les plus fréquentes parmi ses lignes."""
    audit(answer, case, majority)


test_arguments = unchanged(0.25)


def right_if(change=lambda node: node, without=None):
    """A probe: the examples are all right once each node is changed or a rule dropped, and not before."""
    rules = [best_split, growth, stopping, sides, majority]

    def is_right(answer, rules, **how):
        return all(passes(lambda case: audit(answer, case, *rules, **how), case) for case in EXAMPLES)

    kept = [rule for rule in rules if rule is not without]
    return lambda answer: is_right(answer, kept, change=change) and not is_right(answer, rules)


def plain_mean(left, right):
    return (impurity(left) + impurity(right)) / 2


@mistake(
    "L’arbre a un niveau de trop.",
    "La racine est à la profondeur 0 : que doit renvoyer votre code quand max_prof vaut 0 ?",
    shows=right_if(lambda node: node._replace(max_prof=node.max_prof + 1)),
    keeps=0.7,
)
def one_level_too_deep(X, y, max_prof=5, min_feuille=5):
    return reference.arbre(X, y, max_prof + 1, min_feuille)


@mistake(
    "min_feuille n’est pas imposé à chacun des deux côtés de la coupe.",
    "Un nœud assez grand peut-il tout de même envoyer une seule ligne à gauche, ou à droite ?",
    shows=right_if(without=sides),
    keeps=0.65,
)
def min_feuille_on_parent(X, y, max_prof=5, min_feuille=5):
    return reference.arbre(X, y, max_prof if len(y) >= 2 * min_feuille else 0, 1)


@mistake(
    "Les impuretés des deux côtés ne sont pas pondérées par leur taille.",
    "Un côté d’une ligne doit-il peser autant qu’un côté de cent ?",
    shows=right_if(lambda node: node._replace(score=plain_mean) if not is_leaf(node.tree) else node),
    keeps=0.55,
)
def unweighted_gini(X, y, max_prof=5, min_feuille=5):
    cuts = [
        (reference.gini(y[x < seuil]) + reference.gini(y[x >= seuil]), j, seuil)
        for j, x in enumerate(X.T)
        for seuil in np.unique(x)
        if min_feuille <= np.sum(x < seuil) <= len(y) - min_feuille
    ]
    if not (cuts and max_prof and reference.gini(y)):
        return reference.arbre(X, y, 0)
    _, j, seuil = min(cuts)
    halves = X[:, j] < seuil, X[:, j] >= seuil
    return j, seuil, *(unweighted_gini(X[rows], y[rows], max_prof - 1, min_feuille) for rows in halves)


@mistake(
    "Le seuil suppose x[j] <= seuil, alors qu’une ligne part à gauche si x[j] < seuil.",
    "De quel côté predire_arbre enverra-t-elle la ligne dont la valeur est égale à votre seuil ?",
    shows=lambda answer: all(
        next(nodes(answer, range(6), np.repeat([0, 1], [k, 6 - k]), STUMP)).tree == (0, k - 1, 0, 1)
        for k in (2, 3, 4)
    ),
    keeps=0.65,
)
def less_or_equal(X, y, max_prof=5, min_feuille=5):
    tree = reference.arbre(X, y, min(1, max_prof), min_feuille)
    return tree if is_leaf(tree) else (tree[0], np.floor(tree[1]), *tree[2:])


@mistake(
    "Sous la racine, min_feuille reprend sa valeur par défaut.",
    "Quels arguments vos appels récursifs reçoivent-ils ?",
    shows=right_if(lambda node: node._replace(min_feuille=5) if node.path else node),
    keeps=0.7,
)
def min_feuille_not_passed(X, y, max_prof=5, min_feuille=5):
    tree = reference.arbre(X, y, min(1, max_prof), min_feuille)
    if is_leaf(tree):
        return tree
    left = X[:, tree[0]] < tree[1]
    return *tree[:2], *(reference.arbre(X[rows], y[rows], max_prof - 1) for rows in (left, ~left))


@mistake(
    "Les coupes sont justes, mais une feuille ne porte pas toujours l’étiquette la plus fréquente.",
    "Que donne votre code pour les étiquettes [5, 0, 7, 2, 7] ? Une moyenne ou un rang conviennent-ils ?",
    shows=right_if(without=majority),
    keeps=0.7,
)
def binary_leaf(X, y, max_prof=5, min_feuille=5):
    tree = reference.arbre(X, y, max_prof, min_feuille)
    return int(y.mean() > 0.5) if is_leaf(tree) else tree
