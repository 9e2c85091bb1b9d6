"""How often one may ask. Those who are signed in are counted one by one, whatever their address."""

import threading
import time
from collections import Counter
from collections.abc import Hashable

from flask import current_app
from werkzeug.exceptions import TooManyRequests

WINDOW = 60
EACH_MINUTE = {"requests": 1200, "uploads": 20, "refusals": 600}


class Rates:
    def __init__(self) -> None:
        self._lock, self._counts, self._ends = threading.Lock(), Counter[Hashable](), 0.0

    def count(self, kind: str, who: Hashable) -> None:
        with self._lock:
            if (now := time.monotonic()) >= self._ends:
                self._counts, self._ends = Counter(), now + WINDOW
            self._counts[kind, who] += 1
            if self._counts[kind, who] > EACH_MINUTE[kind]:
                raise TooManyRequests(retry_after=int(self._ends - now) + 1)


def count(kind: str, who: Hashable) -> None:
    """Past the limit, the request ends here."""
    current_app.extensions["bareme.rates"].count(kind, who)
