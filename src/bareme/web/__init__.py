"""The course's site: parses a request, calls, shows. It starts at `app.py`."""
