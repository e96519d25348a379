"""Adds the steps of the root run to its graph, each joined to those that it needs."""

from latchwork.model.views.outline import outline
from latchwork.model.views.stored_run import StoredRun
from latchwork.tools.graph import nodes
from latchwork.tools.graph.model import Edge, Graph, Node, NodeKind, Relation


def add_steps(graph: Graph, run: StoredRun) -> None:
    """An open step that has a node keeps it, and the open steps of a block or `forEach` move below that step."""
    root, ids = graph.nodes[graph.root], list[str]()
    open_edges = {edge.target: edge for edge in graph.edges if edge.source == root.id and edge.relation == Relation.AT}
    for step in outline(run):
        id = nodes.step_id(root, step.view) if step.view else f"{root.id}#plan/{step.index}"
        node = graph.nodes.setdefault(id, Node(id, NodeKind.STEP, step.label, root.namespace, step.phase))
        ids.append(id)
        if inner := [open_edges[each] for view in step.inside if (each := nodes.step_id(root, view)) in open_edges]:
            for edge in inner:
                edge.source = id
            node.blocking = any(edge.blocking for edge in inner)
            graph.edges.append(Edge(root.id, id, Relation.AT, node.blocking))
        elif not step.needs and id not in open_edges:
            graph.edges.append(Edge(root.id, id, Relation.BEGINS))
        graph.edges += (Edge(ids[each], id, Relation.THEN) for each in step.needs)
