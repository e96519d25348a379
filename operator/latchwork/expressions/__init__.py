"""CEL: checking, rewriting and evaluating expressions, and the child process that evaluates the costly ones."""
