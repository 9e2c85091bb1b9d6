"""Marks the names of one notebook that have a grader, and explains those that are wrong."""
