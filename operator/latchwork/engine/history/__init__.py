"""Writes a run's history, and begins a fork from another run's."""
