"""The models of a definition and of each kind of step."""
