import numpy as np

from bareme.checks import as_array, cases, check, mistake, unchanged
from graders.common import seeds
from graders.tp8_projet.fleet import FAIR, GOOD, fleet

# Not the motors of machines.csv: a function must learn from its arguments.
SIZE = 1.6
# The checks share their seed, hence their call, which is run once.
one_fleet = cases(draw=seeds, count=1)


def alerts_of(answer, Xtr, ytr, X, squeeze=False):
    alerts = as_array(answer(Xtr, ytr, X), (len(X),), squeeze=squeeze)
    assert np.isin(alerts, (0, 1)).all(), "Le résultat ne doit contenir que des 0 et des 1."
    return alerts == 1


def alerts_and_failures(answer, seed):
    # So many test rows that the luck of the test counts for less than that of the training.
    table, y = fleet(40_000, seed, SIZE)
    X = table[10_000:].reset_index(drop=True)
    return alerts_of(answer, table[:10_000], y[:10_000], X, squeeze=True), y[10_000:] == 1


def expect_cost(answer, seed, limit):
    alerts, failed = alerts_and_failures(answer, seed)
    missed, false = np.sum(failed & ~alerts), np.sum(alerts & ~failed)
    cost = (100 * missed + false) / len(failed)
    assert cost < limit, f"Avec {missed} pannes manquées et {false} fausses alertes, il est de {cost:.2f}."


@check(1.25)
@one_fleet
def test_better_than_chance(answer, seed):
    """Le rappel dépasse d’au moins 0,25 le taux de fausses alertes."""
    alerts, failed = alerts_and_failures(answer, seed)
    recall, false_rate = alerts[failed].mean(), alerts[~failed].mean()
    assert recall - false_rate >= 0.25, f"Votre rappel vaut {recall:.2f}, et ce taux {false_rate:.2f}."


@check(2)
@one_fleet
def test_fair_cost(answer, seed):
    """Le coût est inférieur à 0,85 par machine : mieux que de tout inspecter."""
    expect_cost(answer, seed, FAIR)


@check(2)
@one_fleet
def test_good_cost(answer, seed):
    """Le coût est inférieur à 0,45 par machine : celui d’un bon modèle."""
    expect_cost(answer, seed, GOOD)


@check(0.5, supporting=True)
@one_fleet
def test_unusual_batch(answer, seed):
    """Un lot inhabituel (que des pannes, un atelier inconnu, des trous) est bien traité."""
    table, y = fleet(12_000, seed, SIZE)
    X = table[4000:][y[4000:] == 1].copy()
    X.iloc[0, X.columns.get_loc("atelier")] = "annexe"
    X.iloc[1] = np.nan
    alerts = alerts_of(answer, table[:4000], y[:4000], X)
    assert alerts.mean() >= 0.6, (
        f"Ces {len(X)} machines vont toutes tomber en panne, et vous n’en signalez que {alerts.sum()}. "
        "Votre seuil est-il assez bas ? La préparation et le seuil sont-ils appris sur Xtr seul ?"
    )


test_arguments = unchanged(0.25)


def on_the_fleet(symptom):
    """A view that keeps one yes or no from the main call, since no two models raise the same alerts."""
    return lambda result, Xtr, ytr, X: bool(symptom(np.ravel(result), X)) if len(X) == 30_000 else None


def design(X):
    numbers = X.select_dtypes("number")
    numbers = numbers.fillna(numbers.median()).to_numpy()
    categories = [X["gamme"] == name for name in "LMH"] + [X["atelier"] == "nord"]
    return np.column_stack([numbers, *categories])


def linear_risk(Xtr, ytr, X):
    weights = np.linalg.lstsq(design(Xtr), ytr)[0]
    return design(X) @ weights


def is_binary(alerts):
    return np.isin(alerts, (0, 1)).all()


def is_one_sided(alerts, X):
    """Many alerts, nearly all on one side of a plane."""
    if not (is_binary(alerts) and 0.1 < alerts.mean() < 0.6):
        return False
    side = linear_risk(X, alerts.astype(float), X)
    return np.mean((side > np.quantile(side, 1 - alerts.mean())) != alerts) < 0.15 * alerts.mean()


@mistake(
    "La fonction renvoie des scores, et non des décisions.",
    "À partir de quel score une inspection vaut-elle son prix ?",
    view=on_the_fleet(lambda alerts, X: len(alerts) in (len(X), 2 * len(X)) and len(np.unique(alerts)) > 5),
    keeps=0.3,
)
def scores_returned(Xtr, ytr, X):
    return linear_risk(Xtr, ytr, X)


@mistake(
    "Il y a bien trop peu d'alertes pour des pannes aussi chères.",
    "predict coupe à 0,5 : est-ce le bon seuil quand une panne vaut 100 fausses alertes ? "
    "Et si vous choisissez le seuil, est-ce sur des lignes que le modèle n'a pas vues ?",
    view=on_the_fleet(
        lambda alerts, X: len(alerts) == len(X) and is_binary(alerts) and 0 < alerts.mean() < 0.04
    ),
    keeps=0.35,
)
def threshold_too_high(Xtr, ytr, X):
    return linear_risk(Xtr, ytr, X) > np.quantile(linear_risk(Xtr, ytr, Xtr), 0.98)


@mistake(
    "La frontière entre les machines signalées et les autres est plate.",
    "Regardez le nuage couple-vitesse : une seule droite peut-elle isoler toutes les pannes ?",
    view=on_the_fleet(lambda alerts, X: len(alerts) == len(X) and is_one_sided(alerts, X)),
)
def linear_model(Xtr, ytr, X):
    return linear_risk(Xtr, ytr, X) > np.quantile(linear_risk(Xtr, ytr, Xtr), 0.7)
