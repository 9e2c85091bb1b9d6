"""nbgrader's commands and buttons, plugged into ours."""
