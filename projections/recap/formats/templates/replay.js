
const byId = (id) => document.getElementById(id);
// Each step is [move, account, changes, secret]. Its HTML was escaped by the same code as the story's.
const steps = JSON.parse(byId("frames").textContent);
const stepOf = new Map(steps.map(([move], index) => [move, index]));
const passageOf = new Map();
const sideBySide = matchMedia("(min-width: 70rem)");
const [scrub, places, number] = ["scrub", "places", "number"].map(byId);
let rows = new Map();
let applied = -1;
let marked = null;
let addressTimer = 0;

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
  const { label, text, secret, ...aspects } = rows.get(key);
  const body = [text, ...Object.values(aspects)].filter(Boolean).join(" ");
  if (!label) return `<dd class="wide">${body}</dd>`;
  return `<dt>${label}</dt><dd${secret === undefined ? "" : ' class="secret"'}>${body}</dd>`;
}

// A move without words has no passage, so the nearest one before it stands in.
function passageAt(index) {
  while (index > 0 && !passageOf.has(steps[index][0])) index--;
  return passageOf.get(steps[index][0]);
}

function show(wanted) {
  const index = Math.max(0, Math.min(steps.length - 1, wanted));
  const [move, account, changes, secret] = steps[index];
  applyUpTo(index);
  const keys = [...rows.keys()].sort();
  byId("table").innerHTML = keys.map(drawRow).join("");
  byId("move").innerHTML = account;
  byId("move").classList.toggle("secret", Boolean(secret));
  byId("move").scrollTop = 0;
  // Where the table is too long for its box, bring the last row that changed into it.
  const changed = byId("table").querySelectorAll("dd")[keys.findLastIndex((key) => changes[key])];
  if (changed) byId("table").scrollTop = changed.offsetTop + changed.offsetHeight - byId("table").clientHeight;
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

function step(index) {
  show(index);
  marked?.classList.add("here");
  if (sideBySide.matches) marked?.scrollIntoView({ block: "nearest" });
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

// #move-12 opens the replay there, and #story-12 is that move's passage.
function followAddress() {
  clearTimeout(addressTimer);
  const [, view, move] = /^#(move|story)-(\d+)$/.exec(location.hash) ?? [];
  const replaying = view === "move" || location.hash === "#replay";
  document.body.classList.toggle("replaying", replaying);
  if (view) {
    show(nearest(Number(move)));
    marked?.classList.add("here");
    marked?.scrollIntoView({ block: replaying && sideBySide.matches ? "nearest" : "center" });
  }
  if (replaying) byId("replay").focus({ preventScroll: true });
  else if (view) marked?.querySelector("a").focus({ preventScroll: true });
}

for (const passage of document.querySelectorAll("[data-move]")) {
  // A session's heading shares its move with what follows, and an aside with its words.
  const move = Number(passage.dataset.move);
  if (!passageOf.has(move)) passageOf.set(move, passage);
}
const placeSteps = [...document.querySelectorAll("h2 [data-move], h3 [data-move]")].map((heading) => {
  places.add(new Option((heading.closest("h3") ? "\u2003" : "") + heading.textContent));
  return nearest(Number(heading.dataset.move));
});

document.querySelector("article").addEventListener("click", ({ target }) => {
  const passage = target.closest("[data-move]") ?? target.closest("p")?.querySelector("[data-move]");
  if (passage && !target.closest("a") && getSelection().isCollapsed) location.hash = `move-${passage.dataset.move}`;
});
places.addEventListener("change", () => step(placeSteps[places.selectedIndex]));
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
byId("back").addEventListener("click", () => step(applied - 1));
byId("next").addEventListener("click", () => step(applied + 1));
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isInView = sideBySide.matches || document.body.classList.contains("replaying");
  if (by && isInView && !event.target.matches("input, select") && !event.altKey && !event.metaKey) step(applied + by);
});
addEventListener("hashchange", followAddress);
document.body.classList.add("scripted");
byId("replay").hidden = byId("to-replay").hidden = false;
show(0);
followAddress();
