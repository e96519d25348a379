"""The kinds, as users write them and as they are stored."""
