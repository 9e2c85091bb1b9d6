import numpy as np
from hypothesis import given, settings

from bareme.checks import as_array, check, expect_unchanged, mistake
from graders.tp8_projet.cases import seeds
from graders.tp8_projet.fleet import FAIR, GOOD, fleet

# Not the motors of machines.csv: a function must learn from its arguments.
SIZE = 1.6
# The last rows of X have a shuffled index: few enough that sorting by index hardly moves the cost.
SHUFFLED = 1500


def one_fleet(test):
    """The checks share their seed, hence their call, which is run once."""
    return settings(max_examples=1)(given(seed=seeds)(test))


def french(number):
    return f"{number:.2f}".replace(".", ",")


def read_alerts(result, count, squeeze=True):
    alerts = as_array(result, (count,), squeeze=squeeze)
    assert np.isin(alerts, (0, 1)).all(), "Le résultat ne doit contenir que des 0 et des 1."
    return alerts == 1


def alerts_and_failures(answer, seed):
    # So many test rows that the luck of the test counts for less than that of the training.
    table, y = fleet(40_000, seed, SIZE)
    index = np.arange(30_000)
    np.random.default_rng(seed).shuffle(index[-SHUFFLED:])
    result = answer(table[:10_000], y[:10_000], table[10_000:].set_axis(index))
    return read_alerts(result, 30_000), y[10_000:] == 1


def lead_over_chance(alerts, failed):
    return alerts[failed].mean() - alerts[~failed].mean()


def expect_cost(answer, seed, limit):
    alerts, failed = alerts_and_failures(answer, seed)
    missed, false = np.sum(failed & ~alerts), np.sum(alerts & ~failed)
    cost = (100 * missed + false) / len(failed)
    assert cost < limit, (
        f"Sur 30 000 machines, vous manquez {missed} des {failed.sum()} pannes "
        f"et donnez {false} fausses alertes : cela coûte {french(cost)} par machine, "
        f"et il faut moins de {french(limit)}."
    )


@check(1.25)
@one_fleet
def test_better_than_chance(answer, seed):
    """Les alertes font nettement mieux que le hasard."""
    alerts, failed = alerts_and_failures(answer, seed)
    recall, false_rate = alerts[failed].mean(), alerts[~failed].mean()
    assert recall - false_rate >= 0.25, (
        f"Votre rappel vaut {french(recall)} et votre taux de fausses alertes {french(false_rate)} : "
        "le premier doit dépasser le second d'au moins 0,25."
    )


@check(2)
@one_fleet
def test_fair_cost(answer, seed):
    """Le coût est inférieur à 0,85 par machine : mieux que de tout inspecter."""
    expect_cost(answer, seed, FAIR)


@check(2)
@one_fleet
def test_good_cost(answer, seed):
    """Le coût est inférieur à 0,45 par machine : celui d'un bon modèle."""
    expect_cost(answer, seed, GOOD)


@check(0.5, supporting=True)
@one_fleet
def test_unusual_batch(answer, seed):
    """Un lot inhabituel (que des pannes, un atelier inconnu, des trous, un index mélangé) est bien traité."""
    table, y = fleet(12_000, seed, SIZE)
    table = table.sample(frac=1, random_state=seed)
    y = y[table.index]
    X = table[4000:][y[4000:] == 1].copy()
    X.iloc[0, X.columns.get_loc("atelier")] = "annexe"
    X.iloc[1] = np.nan
    alerts = read_alerts(answer(table[:4000], y[:4000], X), len(X), squeeze=False)
    assert alerts.mean() >= 0.6, (
        f"Ces {len(X)} machines vont toutes tomber en panne, et vous n'en signalez que {alerts.sum()}. "
        "Votre seuil est-il assez bas ? La préparation et le seuil sont-ils appris sur Xtr seul ?"
    )
    alerts, failed = alerts_and_failures(answer, seed)
    loss = lead_over_chance(alerts, failed) - lead_over_chance(alerts[-SHUFFLED:], failed[-SHUFFLED:])
    assert loss < 0.35, (
        "Vos décisions se dégradent là où l'index de X est mélangé : "
        "suivent-elles l'ordre des lignes, ou celui de l'index ?"
    )


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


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
)
def threshold_too_high(Xtr, ytr, X):
    return linear_risk(Xtr, ytr, X) > np.quantile(linear_risk(Xtr, ytr, Xtr), 0.98)


@mistake(
    "Le résultat est une colonne, de forme (m, 1).",
    "Quelle forme le contrat demande-t-il ? Que fait ravel ?",
    view=lambda result, Xtr, ytr, X: np.shape(result) == (len(X), 1) if len(X) == 30_000 else None,
)
def column(Xtr, ytr, X):
    return (linear_risk(Xtr, ytr, X) > 0.03)[:, None]


@mistake(
    "La frontière entre les machines signalées et les autres est plate.",
    "Regardez le nuage couple-vitesse : une seule droite peut-elle isoler toutes les pannes ?",
    view=on_the_fleet(lambda alerts, X: len(alerts) == len(X) and is_one_sided(alerts, X)),
)
def linear_model(Xtr, ytr, X):
    return linear_risk(Xtr, ytr, X) > np.quantile(linear_risk(Xtr, ytr, Xtr), 0.7)
