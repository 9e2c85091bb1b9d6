"""LTI 1.3: a click in Moodle or Canvas signs someone in, and final marks go back to its gradebook."""
