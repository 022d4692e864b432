// Elements are built from text alone, and patched in place so that focus and scrolling survive a change.

const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onkeydown", "onscroll"];
// The user changes these, so their attributes do not say what they are.
const LIVE = ["value", "checked"];

const nodes = (children) =>
  children
    .flat(Infinity)
    .filter(Boolean)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

/** h("p.quiet", {title: "…"}, "text"). The attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const attributes = children[0] && children[0].constructor === Object ? children.shift() : {};
  const element = document.createElement(tag);
  if (classes.length > 0) element.className = classes.join(" ");
  element.append(...nodes(children));
  element.wanted = {};
  for (const [name, setting] of Object.entries(attributes)) {
    if (LIVE.includes(name)) element.wanted[name] = setting;
    else if (HANDLERS.includes(name)) element[name] = setting;
    else if (name.startsWith("aria-") ? setting != null : setting || setting === 0) {
      element.setAttribute(name === "key" ? "data-key" : name, setting);
    }
  }
  return Object.assign(element, element.wanted);
}

const keyOf = (node) => node.dataset && node.dataset.key;

export function patch(parent, ...children) {
  const wanted = nodes(children);
  const same = new Set(wanted);
  const spare = new Set([...parent.childNodes].filter((old) => !same.has(old)));
  const kept = wanted.map((node) => {
    // A panel, or a node that is kept for later, is never swapped for one that looks like it.
    if (node.parentNode === parent || node.isKept) return node;
    for (const old of spare) {
      if (old.nodeName === node.nodeName && keyOf(old) === keyOf(node) && !old.isKept) {
        spare.delete(old);
        return update(old, node);
      }
    }
    return node;
  });
  for (const old of spare) old.remove();
  kept.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] || null);
  });
}

function update(old, node) {
  if (old instanceof Text) {
    if (old.data !== node.data) old.data = node.data;
    return old;
  }
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of HANDLERS) old[name] = node[name];
  // A custom element draws its own inside.
  if (!old.localName.includes("-")) patch(old, [...node.childNodes]);
  for (const [name, value] of Object.entries(node.wanted)) if (old[name] !== value) old[name] = value;
  return old;
}

export const page = document.getElementById("page");
