"""Seeds every usual source of chance, so that the same notebook always gets the same grade."""

import random
from typing import Any

import numpy as np

_seed_python = random.Random.seed
_seed_numpy = np.random.seed
_next_entropy = 0


def _entropy(bits: int = 32) -> int:
    global _next_entropy
    _next_entropy += 1
    return _next_entropy % (1 << bits)


def _seed_without_the_system(self: random.Random, a: Any = None, version: int = 2) -> None:
    _seed_python(self, _entropy() if a is None else a, version)


def replace_system_entropy() -> None:
    random.Random.seed = _seed_without_the_system  # type: ignore[method-assign]
    random.seed = random._inst.seed


def reseed(seed: int) -> None:
    global _next_entropy
    _next_entropy = seed * 2654435761
    _seed_python(random._inst, seed)
    _seed_numpy(seed % 2**32)
    np.random.bit_generator.randbits = _entropy  # type: ignore[attr-defined]
