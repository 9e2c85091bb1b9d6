"""Wald's sequential test, which stops asking as soon as an answer has shown itself right."""

import math

from bareme.checks import fail

FALSE_ALARM = 1e-9
MISS = 1e-3


def excess(observations, at_most, rival):
    """(hits, trials) if an event is proved likelier than `at_most`; None once `rival` is ruled out.

    While each observation is true with probability `at_most` or less, whatever came before it, the
    likelihood ratio below is a supermartingale. By Ville's inequality it ever reaches 1 / FALSE_ALARM with
    probability FALSE_ALARM or less, however long one looks. An answer whose probability is `rival` or more
    is let off with probability MISS or less, if the observations do not run out first.
    """
    ratio, hits = 1.0, 0
    for trials, hit in enumerate(observations, 1):
        hits += hit
        ratio *= rival / at_most if hit else (1 - rival) / (1 - at_most)
        if ratio >= 1 / FALSE_ALARM:
            return hits, trials
        if ratio <= MISS:
            break
    return None


def _report(claim, hits, trials, bound):
    fail(f"{claim} {hits} fois sur {trials} ; on attend en moyenne {bound} % des cas.")


def expect_at_most(share, observations, claim, rival=1.0):
    if found := excess(observations, share, rival):
        _report(claim, *found, f"au plus {math.ceil(100 * share)}")


def expect_at_least(share, observations, claim, rival=0.0):
    if found := excess((not hit for hit in observations), 1 - share, 1 - rival):
        misses, trials = found
        _report(claim, trials - misses, trials, f"au moins {math.floor(100 * share)}")
