"""Students' attempts as files: the one that counts, the shelf of the others, and their receipts."""
