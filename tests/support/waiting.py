"""Waiting on conditions. The timeout only ends a test that would hang; it is no speed target."""

import time

PATIENCE_SECONDS = 30


def eventually(probe, what, timeout=None, interval=0.02):
    """Return the first truthy value of `probe()`. `what` describes it on failure, and may be a function."""
    deadline = time.monotonic() + (timeout or PATIENCE_SECONDS)
    while True:
        if value := probe():
            return value
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what() if callable(what) else what}")
        time.sleep(interval)
