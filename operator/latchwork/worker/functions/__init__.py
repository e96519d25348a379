"""Workflows as Python: `@worker.function`, its `Flow`, and replaying it from its log."""
