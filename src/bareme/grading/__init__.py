"""Replays checks, and turns their verdicts into a mark."""
