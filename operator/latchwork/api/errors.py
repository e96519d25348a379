"""The base of every error that is meant for a person."""


class LatchworkError(Exception):
    """Its text is one line that names the cause and says what to do. Commands print it without a traceback."""
