// Answers that are read and not played: previously, who, the recap, and any view that is typed.

import { aspects, character, secretMark } from "./board.js";
import { button, h } from "./dom.js";
import { addFact } from "./forms.js";
import { known, line } from "./lines.js";
import { markdown } from "./markdown.js";
import { keepsSecrets, may, state } from "./seat.js";
import { call } from "./server.js";
import { openSheet, sendAndClose } from "./sheet.js";

const KINDS = {
  pc: "Player characters",
  npc: "NPCs",
  place: "Places",
  item: "Items",
  thread: "Threads",
  clock: "Clocks",
};

async function read(title, asked, draw, exact = false) {
  const waiting = h("p.quiet", "Reading…");
  openSheet(title, () => waiting, { still: true });
  const { data } = await call(state.seat.key, "line", { line: asked, exact }, { patience: 60_000 });
  // They may have closed it, or opened something else.
  if (!waiting.offsetParent) return;
  openSheet(title, () => (data.error ? plain(data.error.message) : draw(data)), { still: true });
}

const plain = (text) => h("p.prose", { dir: "auto" }, text);
const moves = (list) =>
  list.map((each) => h("p.found", h("small.quiet", `${each.move} `), h("span", { dir: "auto" }, each.text)));

export const readPreviously = () => read("Previously", "previously", (answer) => plain(answer.text));

export const readRecap = (which) =>
  read("The recap", `recap --session ${which}`, (answer) => [
    keepsSecrets() && h("p.quiet", "The GM's copy, with notes and secrets.", secretMark()),
    h("article.recap", markdown(answer.text)),
  ]);

export const lookUp = (name) =>
  name ? read(name, line("who", known(name)), entry, true) : read("Who is who", "who", index);

const status = (each) => !["present", "open"].includes(each.status) && h("small.quiet", ` ${each.status}`);

function index({ entries }) {
  const opener = (each) =>
    button("", [h("bdi", each.name), status(each), each.secret && secretMark()], () => lookUp(each.name));
  const kinds = Object.entries(KINDS).map(([kind, title]) => [title, entries.filter((each) => each.kind === kind)]);
  if (entries.length === 0) return h("p.quiet", "Nobody is in the story yet.");
  return kinds.map(([title, some]) => some.length > 0 && [h("h3.caption", title), h("div.wrap", some.map(opener))]);
}

function entry({ entries: [each], moves: latest }) {
  const formerly = each.formerly?.length > 0 && `once ${each.formerly.join(", ")}`;
  const about = [
    each.status,
    formerly,
    each.player && `played by ${each.player}`,
    each.holder && `held by ${each.holder}`,
  ];
  const resolve = line("resolve", each.secret && "--secret", known(each.name));
  return [
    h(
      "p.quiet",
      [each.kind.replace(/n?pc/, (kind) => kind.toUpperCase()), ...about].filter(Boolean).join(" · "),
      each.secret && secretMark(),
    ),
    aspects(each),
    each.items?.length > 0 && h("p", `Holds ${each.items.join(", ")}.`),
    each.facts.map((fact) => h("p.prose", { dir: "auto" }, fact, each.secret_facts?.includes(fact) && secretMark())),
    h(
      "div.pair",
      may("about") && button("", "Add a fact", () => addFact(each)),
      each.status === "open" && button("", "Resolve", () => sendAndClose(resolve)),
    ),
    latest.length > 0 && [h("h3.caption", "Lately"), moves(latest)],
  ];
}

/** Any other JSON, as nested lists. */
function outline(data) {
  if (data === null || typeof data !== "object") return String(data);
  if (Array.isArray(data))
    return h(
      "ul.outline",
      data.map((each) => h("li", outline(each))),
    );
  const filled = Object.entries(data).filter(([, value]) => value !== null && value.length !== 0);
  return h(
    "ul.outline",
    filled.map(([name, value]) => h("li", h("span.quiet", `${name.replaceAll("_", " ")} `), outline(value))),
  );
}

/** For a typed line. A move needs nothing, since it shows in the story. */
export function showAnswer(answer) {
  if (answer.next) return;
  const draw = () => {
    if (answer.characters && answer.session)
      return h(
        "ul.cast",
        answer.characters.map((each) => character(answer, each)),
      );
    if (answer.entries) return answer.moves ? entry(answer) : index(answer);
    if (Array.isArray(answer.moves)) return answer.moves.length > 0 ? moves(answer.moves) : plain("Nothing was found.");
    if (answer.text?.startsWith("# ")) return h("article.recap", markdown(answer.text));
    return answer.text ? plain(answer.text) : outline(answer);
  };
  openSheet("The answer", draw, { still: true });
}
