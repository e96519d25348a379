"""Waits for runs and for signals."""
