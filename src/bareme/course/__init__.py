"""A course on disk: its settings, its folders, and what the teacher wrote."""
