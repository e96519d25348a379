"""A graph as a tree for the terminal, as Mermaid and as DOT."""

import re
from typing import TYPE_CHECKING

from latchwork.api.phases import Phase
from latchwork.cli.options import phase_style, safe
from latchwork.model.views.outline import FINISHED
from latchwork.tools.graph import Absence, Edge, Graph, Node, NodeKind, Relation
from latchwork.tools.graph.phrases import counts_text

if TYPE_CHECKING:
    from rich.text import Text

_PREFIXES = {
    NodeKind.STEP: "step ",
    NodeKind.GROUP: "group ",
    NodeKind.SIGNAL: "signal ",
    NodeKind.TEMPLATE: "template ",
}
_FILLS = {"green": "#d3f2d9", "red": "#fbd5d5", "magenta": "#ecd9f5", "cyan": "#d4ebfa", "yellow": "#fdf0c8"}
_NO_FILL, _BLOCKING = "#eeeeee", "#c62828"
_MAX_DETAIL = 80
# Deeper levels are not indented any further.
_MAX_INDENT = 4 * 24


def truncation(graph: Graph) -> list[str]:
    return ["The graph goes on: ask again about one of its last runs."] * graph.truncated


def _title(graph: Graph, node: Node) -> str:
    is_named = node.kind in (NodeKind.RUN, NodeKind.GROUP)
    return _PREFIXES.get(node.kind, "") + (node.title(graph.nodes[graph.root].namespace) if is_named else node.name)


def _phase(node: Node) -> str:
    return "" if node.kind == NodeKind.FOLD else node.phase


def _style(node: Node) -> str:
    if node.phase == FINISHED:
        return phase_style(Phase.COMPLETED)
    if node.kind == NodeKind.STEP and node.phase not in tuple(Phase):
        return phase_style(Phase.PENDING)
    if node.phase in (Absence.MISSING, Absence.DELETED):
        return phase_style(Phase.FAILED)
    return phase_style(
        Phase.PENDING if node.phase in (Absence.UNREAD, Absence.FORBIDDEN, Absence.RETRYING) else node.phase
    )


def _detail(node: Node) -> str:
    if node.counts:
        return counts_text(node.counts)
    if node.phase in (Absence.MISSING, Absence.FORBIDDEN, Absence.NOT_STARTED, Absence.RETRYING):
        return node.says
    return node.message or (f"step {node.step}" if node.step else "")


def as_tree(graph: Graph) -> "Text":
    from rich.text import Text

    text, edges, shown = Text(), graph.edges_by_source(), set[str]()
    unvisited: list[tuple[Edge | None, str, str]] = [(None, "", "")]
    while unvisited:
        edge, lead, indent = unvisited.pop()
        node = graph.nodes[edge.target if edge else graph.root]
        text.append("\n" * bool(edge) + lead, "dim")
        text.append("* " if edge and edge.blocking else "", "bold red")
        text.append(f"{edge.relation} " if edge and edge.relation != Relation.MEMBER else "", "dim")
        text.append(safe(_title(graph, node)), "bold")
        text.append(f"  {_phase(node)}".rstrip(), _style(node))
        rest = ["(see above)"] if node.id in shown else [node.progress, _detail(node)]
        text.append("".join(f"  {safe(part)}" for part in rest if part))
        below = [] if node.id in shown else edges[node.id]
        shown.add(node.id)
        for place, following in enumerate(reversed(below)):
            fork, stem = ("├── ", "│   ") if place else ("└── ", "    ")
            unvisited.append((following, indent + fork, (indent + stem)[:_MAX_INDENT]))
    text.append("".join(f"\n{line}" for line in truncation(graph)))
    return text


def _label(graph: Graph, node: Node) -> list[str]:
    detail = _detail(node)
    detail = detail if len(detail) <= _MAX_DETAIL else detail[: _MAX_DETAIL - 1] + "…"
    return [safe(line) for line in (_title(graph, node), _phase(node), detail) if line]


def _numbered(graph: Graph) -> dict[str, str]:
    """Numbers the nodes, so that no user's text becomes an identifier in Mermaid or DOT."""
    return {id: f"n{number}" for number, id in enumerate(graph.nodes)}


def as_mermaid(graph: Graph) -> str:
    ids, lines = _numbered(graph), ["flowchart LR"]
    for node in graph.nodes.values():
        # Write signs as entities, or Mermaid would read them as syntax, HTML, Markdown, an icon or a directive.
        label = (re.sub(r"[^\w ,./?()…-]|_", lambda found: f"#{ord(found[0])};", line) for line in _label(graph, node))
        lines.append(f'{ids[node.id]}["{"<br>".join(label)}"]')
        lines.append(f"style {ids[node.id]} fill:{_FILLS.get(_style(node), _NO_FILL)},color:#000")
    for edge in graph.edges:
        arrow = "-->" if edge.relation == Relation.THEN else f"{'==>' if edge.blocking else '-.->'}|{edge.relation}|"
        lines.append(f"{ids[edge.source]} {arrow} {ids[edge.target]}")
    return "\n  ".join([*lines, *(f"%% {line}" for line in truncation(graph))]) + "\n"


def as_dot(graph: Graph) -> str:
    ids, lines = _numbered(graph), ["digraph {", "rankdir=LR", 'node [shape=box, style="rounded,filled"]']
    for node in graph.nodes.values():
        escaped = (re.sub(r'["\\]', r"\\\g<0>", line).replace("&", "&amp;") for line in _label(graph, node))
        label = r"\n".join(escaped)
        lines.append(f'{ids[node.id]} [label="{label}", fillcolor="{_FILLS.get(_style(node), _NO_FILL)}"]')
    for edge in graph.edges:
        look = f'color="{_BLOCKING}", penwidth=2' if edge.blocking else "style=dashed"
        attributes = "" if edge.relation == Relation.THEN else f' [label="{edge.relation}", {look}]'
        lines.append(f"{ids[edge.source]} -> {ids[edge.target]}{attributes}")
    return "\n  ".join([*lines, *(f"// {line}" for line in truncation(graph))]) + "\n}\n"
