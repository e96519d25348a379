"""The life of a group."""
