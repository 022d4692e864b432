
const byId = (id) => document.getElementById(id);
// Each step is [move, account, changes, secret]. Its HTML was escaped by the same code as the story's.
const steps = JSON.parse(byId("frames").textContent);
const stepOf = new Map(steps.map(([move], index) => [move, index]));
const passageOf = new Map();
const passages = [...document.querySelectorAll("[data-move]")];
const article = document.querySelector("article");
const sideBySide = matchMedia("(min-width: 70rem)");
const [scrub, places, number] = ["scrub", "places", "number"].map(byId);
let rows = new Map();
let applied = -1;
let marked = null;
let addressTimer = 0;
let scrollTimer = 0;

function applyUpTo(index) {
  // A step holds only what changed, so going back starts over.
  if (index < applied) [rows, applied] = [new Map(), -1];
  while (applied < index) {
    for (const [key, parts] of Object.entries(steps[++applied][2])) {
      if (!parts) rows.delete(key);
      else if (rows.has(key)) Object.assign(rows.get(key), parts);
      else rows.set(key, { ...parts });
    }
  }
}

function drawRow(key) {
  const { label, text, secret, npc, ...aspects } = rows.get(key);
  const body = [text, ...Object.values(aspects)].filter(Boolean).join(" ");
  if (!label) return `<dd class="wide">${body}</dd>`;
  return `<dt>${label}</dt><dd${secret === "" ? ' class="secret"' : ""}>${body}</dd>`;
}

// The roll or the cards come first, then the PCs, and the NPCs last, since a long campaign has many.
function rank(key) {
  if ("de".includes(key[0])) return 0;
  if (key[0] !== "b") return 2;
  return rows.get(key).npc === "" ? 3 : 1;
}

// A move without words has no passage, so the nearest one before it stands in.
function passageAt(index) {
  while (index > 0 && !passageOf.has(steps[index][0])) index--;
  return passageOf.get(steps[index][0]);
}

function show(wanted) {
  const index = Math.max(0, Math.min(steps.length - 1, wanted));
  const [move, account, , secret] = steps[index];
  applyUpTo(index);
  const keys = [...rows.keys()].sort().sort((one, other) => rank(one) - rank(other));
  byId("table").innerHTML = keys.map(drawRow).join("");
  byId("move").innerHTML = account;
  byId("move").classList.toggle("secret", Boolean(secret));
  byId("shown").scrollTop = 0;
  const position = `Move ${move} (${index + 1} of ${steps.length})`;
  byId("position").textContent = position;
  byId("to-story").href = `#story-${move}`;
  scrub.value = index;
  scrub.setAttribute("aria-valuetext", position);
  places.selectedIndex = placeSteps.findLastIndex((step) => step <= index);
  number.setCustomValidity("");
  marked?.classList.remove("here");
  marked = passageAt(index);
}

function step(index, block = "nearest") {
  show(index);
  marked?.classList.add("here");
  marked?.scrollIntoView({ block });
  // Browsers refuse an address that changes at every notch of the slider.
  clearTimeout(addressTimer);
  const setAddress = () => history.replaceState(null, "", `#move-${steps[applied][0]}`);
  if (document.activeElement === scrub) addressTimer = setTimeout(setAddress, 200);
  else setAddress();
}

// The step of a move, or of the nearest before it where that one was undone, struck or a correction.
function nearest(move) {
  if (stepOf.has(move)) return stepOf.get(move);
  return steps.reduce((best, [each], index) => (each < move && each > steps[best][0] ? index : best), 0);
}

function isInView(passage) {
  const { top, bottom } = passage.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// Once the reader has scrolled away from the replay's move, it goes to the first passage in view.
function followReader() {
  if (article.inert || (marked && isInView(marked))) return;
  let [low, high] = [0, passages.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    const box = (passages[middle].closest(".beat") ?? passages[middle]).getBoundingClientRect();
    if (box.bottom > 0) high = middle;
    else low = middle + 1;
  }
  while (low < passages.length - 1 && passages[low].getBoundingClientRect().top < 0) low++;
  show(nearest(Number(passages[low].dataset.move)));
  marked = passages[low];
}

function stepBy(by) {
  followReader();
  step(applied + by);
}

// Where the replay covers the story, the story is out of the keyboard's reach too.
function cover() {
  article.inert = byId("tools").inert = document.body.classList.contains("replaying") && !sideBySide.matches;
}

// #move-12 opens the replay there, and #story-12 is that move's passage.
function followAddress() {
  clearTimeout(addressTimer);
  const [, view, move] = /^#(move|story)-(\d+)$/.exec(location.hash) ?? [];
  const replaying = view === "move" || location.hash === "#replay";
  document.body.classList.toggle("replaying", replaying);
  cover();
  if (view) {
    show(nearest(Number(move)));
    marked?.classList.add("here");
    marked?.scrollIntoView({ block: replaying && sideBySide.matches ? "nearest" : "center" });
  }
  if (replaying) byId("replay").focus({ preventScroll: true });
  else if (view && marked) Object.assign(marked, { tabIndex: -1 }).focus({ preventScroll: true });
}

function openReplay(move) {
  // The browser's Back must come to this passage, not to wherever the address last pointed.
  if (!sideBySide.matches) history.replaceState(null, "", `#story-${move}`);
  if (location.hash === `#move-${move}`) followAddress();
  else location.hash = `move-${move}`;
}

function keepFocus(event) {
  const stops = [...byId("replay").querySelectorAll("a, select, input, button, [tabindex]")];
  const [edge, other] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
  if (event.target === edge || (event.shiftKey && !stops.includes(event.target))) {
    event.preventDefault();
    other.focus();
  }
}

for (const passage of passages) {
  // A session's heading shares its move with what follows, and an aside with its words.
  const move = Number(passage.dataset.move);
  if (!passageOf.has(move)) passageOf.set(move, passage);
}
const placeSteps = [...document.querySelectorAll("h2 [data-move], h3 [data-move]")].map((heading) => {
  places.add(new Option((heading.closest("h3") ? "\u2003" : "") + heading.textContent));
  return nearest(Number(heading.dataset.move));
});

article.addEventListener("click", ({ target }) => {
  const passage = target.closest("[data-move]") ?? target.closest("p")?.querySelector("[data-move]");
  if (target.closest("#contents a")) byId("contents").hidePopover?.();
  else if (passage && getSelection().isCollapsed) openReplay(passage.dataset.move);
});
byId("to-replay").addEventListener("click", () => {
  followReader();
  openReplay(steps[applied][0]);
});
places.addEventListener("change", () => step(placeSteps[places.selectedIndex], "start"));
number.addEventListener("input", () => number.setCustomValidity(""));
byId("jump").addEventListener("submit", (event) => {
  event.preventDefault();
  if (stepOf.has(number.valueAsNumber)) {
    step(stepOf.get(number.valueAsNumber));
    number.value = "";
  } else {
    number.setCustomValidity(`Move ${number.value} is not in this story.`);
    number.reportValidity();
  }
});
scrub.max = steps.length - 1;
scrub.addEventListener("input", () => step(scrub.valueAsNumber));
byId("back").addEventListener("click", () => stepBy(-1));
byId("next").addEventListener("click", () => stepBy(1));
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isShown = sideBySide.matches || article.inert;
  if (by && isShown && !event.target.matches("input, select") && !event.altKey && !event.metaKey) stepBy(by);
  if (article.inert && event.key === "Escape") byId("to-story").click();
  if (article.inert && event.key === "Tab") keepFocus(event);
});
addEventListener("scroll", () => {
  clearTimeout(scrollTimer);
  if (sideBySide.matches) scrollTimer = setTimeout(followReader, 150);
});
sideBySide.addEventListener("change", cover);
addEventListener("hashchange", followAddress);
document.body.classList.add("scripted");
byId("replay").hidden = byId("to-replay").hidden = false;
show(0);
followAddress();

// A picture's bytes are in the page only once.
for (const again of document.querySelectorAll("[data-repeats]")) {
  again.src = document.getElementById(again.dataset.repeats).src;
}
