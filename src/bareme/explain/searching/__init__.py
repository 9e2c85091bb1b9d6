"""The search for the small edit that mends an answer."""
