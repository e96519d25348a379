"""Attempts at handlers and jobs, alone or many at a time."""
