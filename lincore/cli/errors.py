"""The error that a command raises when the person at the terminal can put things right."""


class CommandError(Exception):
    """Its message is printed on its own, with no traceback."""
