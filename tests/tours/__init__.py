"""Tours of the screens of the study tools, like those of `screens.py`."""
