"""What the commands that talk to a cluster share: kubectl's flags, the connection, and safe output."""

import re
import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer

from latchwork.api.errors import LatchworkError

if TYPE_CHECKING:
    from rich.console import Console

    from latchwork.client.connection import Connection

T = TypeVar("T")

_COMPLETION_SECONDS = 3
_PHASE_STYLES = {"Completed": "green", "Failed": "red", "Cancelled": "magenta", "Running": "cyan", "Pending": "dim"}
# Controls, line separators, and the marks that reorder text.
_UNSAFE = "\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069"


def connected(
    namespace: str | None, context: str | None, kubeconfig: str | None, work: Callable[["Connection"], Awaitable[T]]
) -> T:
    import asyncio

    from latchwork.client.connection import Connection

    async def connect() -> T:
        async with Connection(namespace, kubeconfig=kubeconfig, context=context) as connection:
            return await work(connection)

    return asyncio.run(connect())


def names_of(kind: str) -> Callable[[typer.Context, str], list[str]]:
    """Completes names for the shell, from the cluster that the flags typed so far point to."""

    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        import asyncio

        try:
            found = connected(
                ctx.params.get("namespace"),
                ctx.params.get("context"),
                ctx.params.get("kubeconfig"),
                lambda connection: asyncio.wait_for(connection.table(kind), _COMPLETION_SECONDS),
            )
        except (LatchworkError, TimeoutError):
            return []
        return sorted(name for name in found if name.startswith(incomplete))

    return complete


Namespace = Annotated[
    str | None, typer.Option("--namespace", "-n", metavar="NS", help="The namespace. By default the context's.")
]
Context = Annotated[str | None, typer.Option("--context", metavar="NAME", help="The kubeconfig context to use.")]
Kubeconfig = Annotated[
    str | None, typer.Option("--kubeconfig", metavar="FILE", help="The kubeconfig to use. By default $KUBECONFIG.")
]
Output = Annotated[Literal["json", "yaml"] | None, typer.Option("--output", "-o", help="Print in this format.")]
RunName = Annotated[str, typer.Argument(metavar="NAME", help="A run.", autocompletion=names_of("workflows"))]


def print_data(data: Any, output: str | None) -> None:
    """Prints the data as YAML if that is asked for, and else as JSON."""
    if output == "yaml":
        from latchwork.files.documents import to_yaml

        text = to_yaml(data)
    else:
        import json

        text = json.dumps(data, indent=2, ensure_ascii=False) + "\n"
    # Escape unsafe characters. Both formats put them only in double quotes, where an escape means the same.
    sys.stdout.buffer.write(re.sub(f"[{_UNSAFE}]", lambda found: f"\\u{ord(found[0]):04x}", text).encode())
    sys.stdout.flush()


def print_object(body: dict[str, Any], output: str) -> None:
    print_data(as_shown(body), output)


def as_shown(body: dict[str, Any]) -> dict[str, Any]:
    """Returns the object as kubectl shows it, without the record of who set which field."""
    return body | {"metadata": {field: value for field, value in body["metadata"].items() if field != "managedFields"}}


def report(body: dict[str, Any], line: str, output: str | None) -> None:
    """Prints the line that says what a command did to an object, or with -o the object itself."""
    if output:
        print_object(body, output)
    else:
        print(safe(line))


def safe(text: object) -> str:
    """Returns one line that cannot steer a terminal: control characters are shown as escapes."""
    return re.sub(f"[\x00-\x08\x0a-\x1f{_UNSAFE}]", lambda found: repr(found[0])[1:-1], str(text))


def console(stderr: bool = False) -> "Console":
    """Returns a console that is plain when piped, obeys NO_COLOR, and never takes the user's text for markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def phase_style(phase: str) -> str:
    return _PHASE_STYLES.get(phase, "yellow")
