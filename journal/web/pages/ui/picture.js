// An <img> cannot send the seat's key, so each picture is fetched once, when it first comes into view.

import { h, patch } from "../core/dom.js";
import { authorized, pause } from "../core/server.js";
import { table } from "../core/table.js";

const addresses = new Map();

async function fetched(id) {
  for (;;) {
    const response = await fetch(`api/picture/${id}`, { headers: authorized(table.seat.key) }).catch(() => null);
    const blob = response && response.ok && (await response.blob().catch(() => null));
    if (blob) return URL.createObjectURL(blob);
    if (response && [401, 404].includes(response.status)) break;
    await pause(3000);
  }
  // It may be shown again later.
  addresses.delete(id);
  return null;
}

const inView = new IntersectionObserver((seen) => {
  for (const { target, isIntersecting } of seen) if (isIntersecting) target.load();
});

class Picture extends HTMLElement {
  connectedCallback() {
    if (addresses.has(this.dataset.key)) this.load();
    else inView.observe(this);
  }

  disconnectedCallback() {
    inView.unobserve(this);
  }

  async load() {
    const id = this.dataset.key;
    inView.unobserve(this);
    if (!addresses.has(id)) addresses.set(id, fetched(id));
    const src = await addresses.get(id);
    patch(this, src && h("img", { src, alt: "" }));
  }
}
customElements.define("table-picture", Picture);

export const picture = (id, label = "A picture", style = "") =>
  h(`table-picture${style}`, { key: id, role: "img", "aria-label": label });

const portraitLabel = ({ name, is_picture_secret }) => (is_picture_secret ? `${name}: a secret portrait` : name);

export const portrait = (owner) =>
  owner.picture
    ? picture(owner.picture, portraitLabel(owner), owner.is_picture_secret ? ".portrait.unseen" : ".portrait")
    : h("span.portrait", { "aria-hidden": true }, [...owner.name.replace(/^the /i, "")][0]);
