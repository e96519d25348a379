// Making elements. Text only ever goes in as a text node.

export const byId = (id) => document.getElementById(id);

// These marks would reverse the words that follow them, ours included.
const REORDERING = /[\u202a-\u202e\u2066-\u2069]/g;
const visible = (child) =>
  typeof child === "string" ? child.replace(REORDERING, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`) : child;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) element.setAttribute(name, visible(value));
  }
  element.append(...children.map(visible));
  return element;
}

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const shown = new WeakMap();

// Leaves the element alone while its data is the same, so that focus and selected text survive a refresh.
export function redraw(element, data, draw) {
  const key = JSON.stringify(data);
  if (shown.get(element) === key) return;
  shown.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement.getAttribute("href");
  element.replaceChildren(...draw(data).map(visible));
  if (focused) element.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

export const setText = (id, text) => redraw(byId(id), text, () => [text]);
