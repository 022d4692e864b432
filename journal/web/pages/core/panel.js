// A part of a page with a state of its own. It redraws when the table changes, or when its own draft does.

import { patch } from "./dom.js";
import { inTab } from "./storage.js";
import { onChange, table } from "./table.js";

export class Panel extends HTMLElement {
  constructor() {
    super();
    this.isKept = true;
    /** What is chosen or typed here and not yet sent. It outlasts a reload. */
    this.draft = inTab.get(this.draftName) || {};
  }

  get draftName() {
    return `draft ${table.seat.name} ${this.localName}`;
  }

  connectedCallback() {
    this.stopListening = onChange(() => this.tableChanged());
    this.tableChanged();
  }

  disconnectedCallback() {
    this.stopListening();
  }

  tableChanged() {
    this.draw();
  }

  draw() {
    patch(this, this.view());
  }

  change(changes) {
    this.draft = { ...this.draft, ...changes };
    inTab.set(this.draftName, this.draft);
    this.draw();
  }
}

export function define(tag, kind) {
  customElements.define(tag, kind);
  return kind;
}
