"""The base of every error that is meant for a person."""

# How a worker begins a 200 reply that explains why it has no valid output to send.
INVALID_OUTPUT = "invalid output: "
# How a worker marks a 429 that any call would get. The value is the number of calls that it runs at once.
CONCURRENCY_HEADER = "Latchwork-Concurrency"


class LatchworkError(Exception):
    """Its text is one line that names the cause and says what to do. Commands print it without a traceback."""
