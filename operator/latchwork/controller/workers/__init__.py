"""Calls to workers."""
