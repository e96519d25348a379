"""The one model of the dependency graph, behind `why`, `tree`, `graph`, the page, and `--tree`.

    await load_graph(connection, name, fold_above=12, blocking_only=False) -> Graph
    await cancel_tree(connection, name) -> list[Change]     top down
    await retry_tree(connection, name) -> list[Change]      dependencies first

`name` is a run's, or else a group's. A wrong one raises NotFoundError.
"""

from latchwork.tools.graph.cancelling import cancel_tree
from latchwork.tools.graph.following import follow_graph
from latchwork.tools.graph.loading import load_graph
from latchwork.tools.graph.model import Absence, Cause, Change, Edge, Graph, Node, NodeKind, Relation, Score
from latchwork.tools.graph.retrying import retry_tree

__all__ = [
    "Absence",
    "Cause",
    "Change",
    "Edge",
    "Graph",
    "Node",
    "NodeKind",
    "Relation",
    "Score",
    "cancel_tree",
    "follow_graph",
    "load_graph",
    "retry_tree",
]
