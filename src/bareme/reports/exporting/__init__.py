"""The files of `export/`."""
