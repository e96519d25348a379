"""The life of a run: its frames, its ending, and its retries."""
