// Elements are built from text alone, and patched in place so that focus and scrolling survive a change.

const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onkeydown"];

const nodes = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

/** h("p.quiet", {title: "…"}, "text"). The attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { value, ...attributes } = children[0]?.constructor === Object ? children.shift() : {};
  const element = document.createElement(tag);
  element.className = classes.join(" ");
  for (const [name, setting] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) element[name] = setting;
    else if (name.startsWith("aria-") ? setting != null : setting || setting === 0) {
      element.setAttribute(name === "key" ? "data-key" : name, setting);
    }
  }
  element.append(...nodes(children));
  if (value !== undefined) element.value = element.wanted = value;
  return element;
}

export function patch(parent, ...children) {
  const spare = new Set(parent.childNodes);
  const kept = nodes(children).map((wanted) => {
    for (const old of spare) {
      if (old.nodeName === wanted.nodeName && old.dataset?.key === wanted.dataset?.key) {
        spare.delete(old);
        return update(old, wanted);
      }
    }
    return wanted;
  });
  for (const old of spare) old.remove();
  kept.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function update(old, wanted) {
  if (old === wanted) return old;
  if (old instanceof Text) {
    if (old.data !== wanted.data) old.data = wanted.data;
    return old;
  }
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of HANDLERS) old[name] = wanted[name];
  patch(old, [...wanted.childNodes]);
  if (wanted.wanted !== undefined && old.value !== wanted.wanted) old.value = wanted.wanted;
  return old;
}

export const button = (style, label, onclick, more = {}) =>
  h(`button${style}`, { type: "button", onclick, ...more }, label);

/** A button that is on or off. */
export const chip = (label, on, onclick, more = {}) =>
  button(".chip", label, onclick, { "aria-pressed": !!on, ...more });

export const group = (style, label, ...children) => h(`div${style}`, { role: "group", "aria-label": label }, children);

export function form(style, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.target);
  };
  return h(`form${style}`, { onsubmit }, children);
}

/** `choices` are pairs of a value and its label. */
export const options = (choices) => choices.map(([value, label]) => h("option", { value: String(value) }, label));

export const page = document.getElementById("page");
