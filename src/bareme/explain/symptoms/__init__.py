"""How an answer is wrong, from its results on all the cases."""
