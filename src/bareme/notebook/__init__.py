"""Reads, chooses, repairs and writes a notebook."""
