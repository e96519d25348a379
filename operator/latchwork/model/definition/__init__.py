"""A parsed definition, and what follows from it: its graph, its problems, and the rules of its steps."""
