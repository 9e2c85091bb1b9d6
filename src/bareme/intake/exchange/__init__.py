"""The teacher's side of nbgrader's exchange, in nbgrader's own formats. Callers hold the course's lock."""

from .collecting import collect
from .place import open_exchange, place_of
from .publishing import publish
from .returning import return_feedback, return_pages

__all__ = ["collect", "open_exchange", "place_of", "publish", "return_feedback", "return_pages"]
