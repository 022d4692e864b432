
const byId = (id) => document.getElementById(id);
// The fragments in these frames were escaped by the same template as the story.
const moves = JSON.parse(byId("frames").textContent);
const scrub = byId("scrub");
let rows = {};
let applied = -1;

function show(wanted) {
  const index = Math.max(0, Math.min(moves.length - 1, wanted));
  // A frame holds only what changed, so going back starts over.
  if (index < applied) [rows, applied] = [{}, -1];
  while (applied < index) {
    for (const [key, row] of Object.entries(moves[++applied].rows)) {
      if (row) rows[key] = row;
      else delete rows[key];
    }
  }
  byId("table").innerHTML = Object.keys(rows)
    .sort()
    .map((key) => rows[key])
    .map(([label, text]) => (label ? `<dt>${label}</dt><dd>${text}</dd>` : `<dd class="wide">${text}</dd>`))
    .join("");
  const position = `Move ${moves[index].move} (${index + 1} of ${moves.length})`;
  byId("move").innerHTML = moves[index].text;
  byId("position").textContent = position;
  scrub.value = index;
  scrub.setAttribute("aria-valuetext", position);
}

scrub.max = moves.length - 1;
scrub.addEventListener("input", () => show(scrub.valueAsNumber));
byId("back").addEventListener("click", () => show(applied - 1));
byId("next").addEventListener("click", () => show(applied + 1));
document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && event.target !== scrub && !event.altKey && !event.metaKey) show(applied + step);
});
byId("replay").hidden = byId("to-replay").hidden = false;
show(0);
