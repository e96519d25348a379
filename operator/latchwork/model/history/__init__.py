"""A run's history: how it is stored, the one reader of it, and where a fork begins in it."""
