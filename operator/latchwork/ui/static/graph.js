// The graph around a run. The server decides what is in it, and dagre where it goes.

import { linkTo } from "./address.js";
import { byId, html, redraw, setText, svg } from "./dom.js";
import { count, joined, shortPhase } from "./format.js";
import { Graph, layout } from "./vendor/dagre-3.1.5.js";

// More are unreadable, and the layout's time grows faster than their number.
const MAX_NODES = 120;
const MAX_EDGES = 300;
const LEAST_SCALE = 0.65;
const NODE = { width: 208, height: 68 };
const KINDS = { Step: "step", WorkflowGroup: "group", WorkflowTemplate: "template", WorkflowSignal: "signal", Resource: "resource" };

let laidOut = { shape: "", places: null };

export function drawGraph(whole) {
  const graph = partToDraw(whole);
  const hidden = whole.nodes.length - graph.nodes.length;
  const cut = graph.edges.length < whole.edges.length || whole.truncated;
  setText("why", whole.why);
  setText("graph-note", hidden ? `${count(hidden)} more are not drawn` : cut ? "only a part is drawn" : "");
  const isFirst = !byId("canvas").querySelector("svg");
  redraw(byId("canvas"), graph, () => [picture(graph)]);
  if (isFirst) byId("canvas").querySelector('[aria-current="true"]').scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function drawGraphNote(text) {
  setText("why", "");
  setText("graph-note", "");
  redraw(byId("canvas"), text, () => [html("p", {}, text)]);
}

// Outwards from the root, the blocking path first, so that what is drawn is connected.
function partToDraw({ root, nodes, edges }) {
  const leaving = Map.groupBy(edges, (edge) => edge.source);
  const kept = new Set([root]);
  const links = new Set();
  for (const blockingOnly of [true, false]) {
    for (const id of kept) {
      for (const edge of leaving.get(id) ?? []) {
        if (kept.size >= MAX_NODES || kept.has(edge.target) || (blockingOnly && !edge.blocking)) continue;
        kept.add(edge.target);
        links.add(edge);
      }
    }
  }
  for (const edge of edges.toSorted((a, b) => b.blocking - a.blocking)) {
    if (links.size < MAX_EDGES && kept.has(edge.source) && kept.has(edge.target)) links.add(edge);
  }
  return { nodes: nodes.filter((node) => kept.has(node.id)), edges: edges.filter((edge) => links.has(edge)) };
}

// Only when the shape changes: most refreshes change just a phase or a count.
function place({ nodes, edges }) {
  const shape = JSON.stringify([nodes.map((node) => node.id), edges.map((edge) => [edge.source, edge.target])]);
  if (shape !== laidOut.shape) {
    const places = new Graph().setGraph({ rankdir: "LR", nodesep: 16, ranksep: 56, marginx: 20, marginy: 20 });
    for (const node of nodes) places.setNode(node.id, { ...NODE });
    // dagre puts the last edge on top.
    for (const edge of edges.toReversed()) places.setEdge(edge.source, edge.target, {});
    layout(places);
    laidOut = { shape, places };
  }
  return laidOut.places;
}

function picture(graph) {
  const places = place(graph);
  const { width, height } = places.graph();
  const [root] = graph.nodes;
  const drawing = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}` },
    svg("defs", {}, arrowHead("arrow"), arrowHead("blocking-arrow")),
    ...graph.edges.toSorted((a, b) => a.blocking - b.blocking).map((edge) => line(edge, places)),
    ...graph.nodes.map((node) => {
      const { x, y } = places.node(node.id);
      return svg("foreignObject", { x: x - NODE.width / 2, y: y - NODE.height / 2, ...NODE }, box(node, root));
    }),
  );
  // Past this it scrolls, as smaller text cannot be read.
  Object.assign(drawing.style, { minWidth: `${LEAST_SCALE * width}px`, minHeight: `${LEAST_SCALE * height}px` });
  return drawing;
}

function arrowHead(id) {
  const size = { markerWidth: 9, markerHeight: 9, markerUnits: "userSpaceOnUse" };
  return svg("marker", { id, refX: 8, refY: 4.5, orient: "auto", ...size }, svg("path", { d: "M0,0 9,4.5 0,9z" }));
}

// From side to side, through the points that dagre keeps clear of other nodes.
function line(edge, places) {
  const [from, to] = [places.node(edge.source), places.node(edge.target)];
  const half = ((to.x < from.x ? -1 : 1) * NODE.width) / 2;
  const between = places.edge(edge.source, edge.target).points.slice(1, -1);
  const direct = between.length === 1 && half > 0;
  const points =
    from === to
      ? [{ x: from.x + half, y: from.y - 14 }, { x: from.x + half + 18, y: from.y }, { x: from.x + half, y: from.y + 14 }]
      : [{ x: from.x + half, y: from.y }, ...(direct ? [] : between), { x: to.x - half, y: to.y }];
  const curves = points.slice(1).map(({ x, y }, index) => {
    const middle = (points[index].x + x) / 2;
    return `C${middle},${points[index].y} ${middle},${y} ${x},${y}`;
  });
  const d = `M${points[0].x},${points[0].y} ${curves.join(" ")}`;
  const look = { class: edge.blocking ? "edge blocking" : "edge", "data-relation": edge.relation };
  return svg("path", { d, ...look }, svg("title", {}, edge.relation));
}

function remark({ phase, step, progress, says }) {
  if (phase === "Completed") return progress && `${progress} steps`;
  return step ? `at ${step}` : says;
}

function box(node, root) {
  const near = node.namespace === root.namespace;
  const name = near ? node.name : `${node.namespace}/${node.name}`;
  const opens = node.kind === "Workflow" && near && !["Missing", "Deleted", "NotStarted"].includes(node.phase);
  const counts = Object.entries(node.counts).filter(([, number]) => number);
  const score = node.score && `${count(node.score.completed)} of ${count(node.score.need)}`;
  const facts = joined(KINDS[node.kind], node.kind !== "Fold" && shortPhase(node.phase), score);
  const detail = joined(...counts.map(([fate, number]) => `${count(number)} ${fate}`)) || remark(node);
  return html(
    opens ? "a" : "div",
    {
      class: node.blocking ? "node blocking" : "node",
      href: opens ? linkTo(node.name) : null,
      title: [name, facts, node.says || detail, node.advice].filter(Boolean).join("\n"),
      "data-phase": node.phase,
      "aria-current": node === root,
    },
    html("div", { class: "name" }, name),
    html("div", { class: "phase" }, facts),
    html("div", {}, detail),
  );
}
