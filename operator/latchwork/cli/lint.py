"""`latchwork lint` and `latchwork schema`, which need no cluster."""

from typing import Annotated

import typer

from latchwork.api.errors import LatchworkError
from latchwork.cli.options import Output, print_data, safe


def lint(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Manifests, folders of them, or - for stdin.")],
    namespace: Annotated[
        str, typer.Option("--namespace", "-n", metavar="NS", help="The namespace of manifests that name none.")
    ] = "default",
    output: Output = None,
) -> None:
    """Check manifests offline. Exits 1 if any has a problem."""
    from latchwork.sdk.lint import lint_files

    count, problems = lint_files((path for file in files for path in _manifest_files(file)), namespace)
    if not count and not problems:
        raise LatchworkError(f"there is no Latchwork manifest in {', '.join(files)}")
    if output:
        print_data([problem._asdict() for problem in problems], output)
    else:
        print("\n".join(map(safe, problems)) or f"{count} manifest{'s' * (count > 1)} checked, no problems")
    if problems:
        raise typer.Exit(1)


def _manifest_files(path: str) -> list[str]:
    """A folder stands for its files, as with `kubectl apply -f`."""
    from pathlib import Path

    if not Path(path).is_dir():
        return [path]
    return sorted(str(file) for pattern in ("*.yaml", "*.yml", "*.json") for file in Path(path).glob(pattern))


def schema() -> None:
    """Print the JSON Schema of manifests, for editors."""
    from latchwork.api.manifest import editor_schema

    print(editor_schema(), end="")
