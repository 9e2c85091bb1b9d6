"""Finds works that are alike in ways that the rest of the class is not. It never changes a mark."""
