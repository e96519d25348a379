"""`latchwork lint` and `latchwork schema`, which need no cluster."""

import os
from pathlib import Path
from typing import Annotated

import typer

from latchwork.api.errors import LatchworkError
from latchwork.cli.options import Output, print_data, safe


def lint(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Manifests, folders of them, or - for stdin.")],
    namespace: Annotated[
        str, typer.Option("--namespace", "-n", metavar="NS", help="The namespace of manifests that name none.")
    ] = "default",
    recursive: Annotated[bool, typer.Option("--recursive", "-R", help="Look in folders within folders too.")] = False,
    output: Output = None,
) -> None:
    """Check manifests offline. Exits 1 if any has an error."""
    from latchwork.tools.lint.findings import lint_files

    count, problems = lint_files((path for file in files for path in _manifest_files(file, recursive)), namespace)
    if not count and not problems:
        raise LatchworkError(f"there is no Latchwork manifest in {safe(', '.join(files))}")
    if output:
        print_data([problem._asdict() for problem in problems], output)
    else:
        print("\n".join(map(safe, problems)) or f"{count} manifest{'s' * (count > 1)} checked, no problems")
    if any(problem.severity == "error" for problem in problems):
        raise typer.Exit(1)


def _manifest_files(path: str, recursive: bool) -> list[str]:
    """Expands a folder to its manifest files, as `kubectl apply -f` does."""
    if path == "-" or not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where this answers no)
        return [path]
    files = Path(path).glob("**/*" if recursive else "*")
    return sorted(str(file) for file in files if file.suffix in (".yaml", ".yml", ".json") and not file.is_dir())


def schema() -> None:
    """Print the JSON Schema of manifests, for editors."""
    from latchwork.api.manifest import editor_schema

    print(editor_schema(), end="")
