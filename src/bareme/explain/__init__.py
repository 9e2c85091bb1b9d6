"""Why an answer is wrong: the mistake by its name, its symptoms, its line, and a small case."""
