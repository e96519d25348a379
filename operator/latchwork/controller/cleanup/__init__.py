"""Removes what has expired or is no longer used."""
