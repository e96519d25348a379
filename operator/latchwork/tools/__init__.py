"""What the commands and the page do beyond one run: lint, the graph, backup and restore."""
