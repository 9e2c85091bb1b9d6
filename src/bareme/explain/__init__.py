"""Why an answer is wrong: the mistake by its name, and a small case."""
