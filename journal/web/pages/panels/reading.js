// Looking back: who is who, last time, and the recaps.

import { h } from "../core/dom.js";
import { tell } from "../core/notices.js";
import { isGm } from "../core/offers.js";
import { read } from "../core/outbox.js";
import { define } from "../core/panel.js";
import { call } from "../core/server.js";
import { look, table } from "../core/table.js";
import { button, chip, field, group, select } from "../ui/buttons.js";
import { Lookup, openDrawer } from "../ui/drawer.js";
import { blocks } from "../ui/prose.js";
import { named, secretMark } from "../ui/things.js";
import { KINDS, openEntry } from "./entry.js";

const MOST_OF_A_KIND = 60;

export const openWho = () => openDrawer("Who is who", new Who());
export const openRecaps = () => openDrawer("Recaps", new Recaps());
export const openView = (title, command) => openDrawer(title, new View(command));

class View extends Lookup {
  constructor(command) {
    super();
    this.fetch = () => read(command);
  }

  view() {
    return this.whenFound((found) => blocks(found.blocks));
  }
}
define("drawer-reading", View);

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

class Who extends Lookup {
  text = "";

  query() {
    return ["notebook"];
  }

  view() {
    const row = (each) =>
      button(
        ".chip",
        [named(each.name), each.left && h("small.quiet", ` ${each.left}`), each.is_secret && secretMark()],
        () => openEntry(each),
        { key: each.id },
      );
    const section =
      (entries) =>
      ([kind, name]) => {
        const own = entries.filter(
          (each) => each.kind === kind && folded(each.name).includes(folded(this.text.trim())),
        );
        const ordered = own.reverse().sort((a, b) => !!a.left - !!b.left);
        const rest = own.length - MOST_OF_A_KIND;
        return (
          own.length > 0 && [
            h("h3.caption", `${name}s`),
            h(
              "div.wrap",
              ordered.slice(0, MOST_OF_A_KIND).map(row),
              rest > 0 && h("p.quiet", `And ${rest} more. Type part of a name.`),
            ),
          ]
        );
      };
    return h(
      "div.stack",
      field("input", "Part of a name", this.text, (text) => Object.assign(this, { text }).draw(), { type: "search" }),
      this.whenFound(({ entries }) => Object.entries(KINDS).map(section(entries))),
    );
  }
}
define("drawer-who", Who);

class Recaps extends Lookup {
  sessions = [];
  hasSecrets = false;

  async fetch() {
    const { sessions, error } = await look("sessions");
    if (error) return { error };
    // Tonight's may have nothing in it yet.
    const latest = table.now.session.played ? sessions.at(-1) : (sessions.at(-2) ?? sessions[0]);
    Object.assign(this, { sessions, session: sessions.includes(this.session) ? this.session : latest });
    return read("recap", { session: this.session }, { is_for_table: !this.hasSecrets });
  }

  async download(session, format, ending) {
    const body = { command: "recap", values: { session, format }, is_for_table: !this.hasSecrets };
    tell(() => "Writing the recap…");
    const { data } = await call(table.seat.key, "document", { body, patience: 300_000 });
    const trouble = data.error?.message ?? data.notices?.join(" ");
    tell(trouble ? () => trouble : null);
    if (data.error) return;
    const name = `${table.now.title}${session === "all" ? "" : `, session ${session}`}${body.is_for_table ? "" : " (GM only)"}.${ending}`;
    const content = data.base64 ? Uint8Array.from(atob(data.base64), (each) => each.charCodeAt(0)) : data.text;
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  view() {
    const choose = (session) => Object.assign(this, { session, found: null }).load();
    const copy = (label, hasSecrets) =>
      chip(label, this.hasSecrets === hasSecrets, () => {
        Object.assign(this, { hasSecrets, found: null }).load();
        this.draw();
      });
    const choices = this.sessions.map((number) => [number, `Session ${number}`]).reverse();
    return h(
      "div.stack",
      choices.length > 0 && [
        select("Session", this.session, choices, choose),
        isGm() &&
          group(".row.even", "Whose copy", copy("The table's copy", false), copy("The GM's, with secrets", true)),
        h(
          `div.wrap${this.hasSecrets ? ".secret" : ""}`,
          h("span.caption", this.hasSecrets ? "Download, with secrets:" : "Download:"),
          button(".chip", "Page", () => this.download(this.session, "html", "html")),
          button(".chip", "Markdown", () => this.download(this.session, "markdown", "md")),
          button(".chip", "Every session", () => this.download("all", "html", "html")),
          isGm() && button(".chip", "The book (PDF)", () => this.download("all", "pdf", "pdf")),
        ),
      ],
      this.whenFound((found) => blocks(found.blocks)),
    );
  }
}
define("drawer-recaps", Recaps);
