"""The operator: drives the engine from watches and carries out its effects."""
