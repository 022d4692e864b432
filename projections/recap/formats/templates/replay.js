
const byId = (id) => document.getElementById(id);
// Each step is [move, account, changes, secret, picture]. Its HTML was escaped by the same code as the story's.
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
// Whether this page put the replay or the contents into history, so that going back closes it.
let hasOpened = false;

function applyUpTo(index) {
  // A step holds only what changed, so going back starts over.
  if (index < applied) [rows, applied] = [new Map(), -1];
  while (applied < index) {
    for (const [key, parts] of Object.entries(steps[++applied][2])) {
      if (!parts) rows.delete(key);
      else rows.set(key, { ...rows.get(key), ...parts, since: applied });
    }
  }
}

// A picture's bytes are in the page only once.
function picture(id) {
  const source = id && byId(`picture-${id}`)?.src;
  return source ? [Object.assign(new Image(), { src: source, alt: "" })] : [];
}

function drawRow(key) {
  const { label, text, secret, over, npc, face, holds, since, ...aspects } = rows.get(key);
  const body = [text, ...Object.values(aspects), holds].filter(Boolean).join(" ");
  if (!label) return `<dd class="wide">${body}</dd>`;
  return `<dt data-face="${face ?? ""}">${label}</dt><dd${secret === "" ? ' class="secret"' : ""}>${body}</dd>`;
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
  const [move, account, , secret, shown] = steps[index];
  applyUpTo(index);
  const place = placeSteps.findLastIndex((step) => step <= index);
  // A roll or a game that is over matters only in its own scene.
  const matters = (key) => rows.get(key).over !== "" || rows.get(key).since > placeSteps[place];
  const keys = [...rows.keys()].filter(matters).sort();
  keys.sort((one, other) => rank(one) - rank(other));
  byId("table").innerHTML = keys.map(drawRow).join("");
  for (const name of byId("table").querySelectorAll("dt")) name.prepend(...picture(name.dataset.face));
  byId("move").innerHTML = account;
  byId("move").append(...picture(shown));
  byId("move").classList.toggle("secret", Boolean(secret));
  byId("shown").scrollTop = 0;
  const position = `Move ${move} (${index + 1} of ${steps.length})`;
  byId("position").textContent = position;
  byId("to-story").href = `#story-${move}`;
  scrub.value = index;
  scrub.setAttribute("aria-valuetext", position);
  places.selectedIndex = place;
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
  byId("contents").classList.toggle("open", location.hash === "#contents");
  hasOpened &&= replaying || location.hash === "#contents";
  // The last scene cannot scroll to the top, where the replay would otherwise look for it.
  const heading = byId(decodeURIComponent(location.hash.slice(1)))?.querySelector(":scope > [data-move]");
  if (heading) {
    show(nearest(Number(heading.dataset.move)));
    marked = heading;
    marked.classList.add("here");
  }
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
  hasOpened = !sideBySide.matches;
  if (location.hash === `#move-${move}`) followAddress();
  else location.hash = `move-${move}`;
}

// Closes the replay or the contents, and leaves no step in history that would open it again.
function leaveFor(address) {
  if (!hasOpened) return location.replace(address ?? "#closed");
  if (address) addEventListener("hashchange", () => location.replace(address), { once: true });
  history.back();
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

article.addEventListener("click", (event) => {
  const { target } = event;
  const passage = target.closest("[data-move]") ?? target.closest("p")?.querySelector("[data-move]");
  if (target.closest("#contents li a")) {
    event.preventDefault();
    location.replace(target.closest("a").href);
  } else if (target.matches("#contents, #close")) {
    event.preventDefault();
    leaveFor();
  } else if (target.matches("figure img")) {
    byId("large").replaceChildren(Object.assign(new Image(), { src: target.src, alt: target.alt }));
    byId("large").showModal();
  } else if (passage && getSelection().isCollapsed) openReplay(passage.dataset.move);
});
byId("large").addEventListener("click", () => byId("large").close());
document.querySelector("#tools a").addEventListener("click", () => {
  hasOpened = true;
});
byId("to-story").addEventListener("click", (event) => {
  event.preventDefault();
  leaveFor(byId("to-story").href);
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
  if (location.hash === "#contents" && event.key === "Escape") leaveFor();
  if (article.inert && event.key === "Tab") keepFocus(event);
});
addEventListener("scroll", () => {
  clearTimeout(scrollTimer);
  if (sideBySide.matches) scrollTimer = setTimeout(followReader, 150);
});
sideBySide.addEventListener("change", cover);
addEventListener("hashchange", followAddress);
document.body.classList.add("scripted");
byId("replay").hidden = byId("to-replay").hidden = byId("hint").hidden = false;
for (const again of document.querySelectorAll("[data-repeats]")) {
  Object.assign(again, { src: byId(again.dataset.repeats).src, hidden: false });
}
show(0);
followAddress();
