"""Commands for whoever installs Latchwork."""


def operator() -> None:
    """Run the operator."""


def crds() -> None:
    """Print the CustomResourceDefinitions."""
