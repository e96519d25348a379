"""Workflows as code: the protocol between operator and worker, and what a run stores of a function."""
