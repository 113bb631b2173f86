// The cursor rests on a "stop": a sense, a noun, a cell of the table or a sentence.
// The cursor and the selection are stored as names of stops, so they outlast the redraw after an edit.

const all = (scope) => [...scope.querySelectorAll("[data-stop]")];
const work = () => document.getElementById("work");

let name = null;
let selected = new Set();

export const stopNamed = (wanted) => all(work()).find((stop) => stop.dataset.stop === wanted);

/** The stop under the cursor. It stays there while the focus is on a sentence. */
export const current = () => stopNamed(name);

export const senseOf = (element) => element?.closest("[data-sense]");

export const nounOf = (element) => element?.closest("[data-noun]")?.dataset.noun;

/** Leaving a list of nouns clears the selection. */
export function moveCursorTo(stop) {
  if (current()?.parentElement !== stop.parentElement) selected.clear();
  name = stop.dataset.stop;
  highlight();
}

export function toggleSelected(stop) {
  if (!selected.delete(stop.dataset.stop)) selected.add(stop.dataset.stop);
  highlight();
}

export function clearSelection() {
  selected = new Set();
  highlight();
}

/** The selected nouns or, if there are none, the one under the cursor. */
export function chosenNouns() {
  const stops = selected.size ? all(work()).filter((stop) => selected.has(stop.dataset.stop)) : [current()];
  return stops.filter(nounOf);
}

function highlight() {
  for (const stop of all(work())) {
    stop.classList.toggle("current", stop.dataset.stop === name);
    stop.classList.toggle("selected", selected.has(stop.dataset.stop));
  }
}

/** Keep the cursor's place across `redraw`, or the nearest place that is left. */
export function keepPlace(redraw) {
  const hadFocus = work().contains(document.activeElement);
  const old = current();
  const around = [old, old?.nextElementSibling, old?.previousElementSibling];
  const wanted = [...around.map((stop) => stop?.dataset.stop), `sense ${senseOf(old)?.dataset.sense}`];
  const wasRetired = old?.closest(".retired");
  redraw();
  // The cursor does not follow a sense into the list of rejected ones, where a key would revive it.
  const fits = (stop) => stop?.checkVisibility() && (wasRetired || !stop.closest(".retired"));
  const stop = [...wanted.map(stopNamed), firstSense()].find(fits);
  name = stop?.dataset.stop;
  highlight();
  if (hadFocus) stop?.focus({ preventScroll: true });
}

const senseStops = (state = "") => [...document.querySelectorAll(`.sense${state} h2 [data-stop]`)];

export const firstSense = () => senseStops('[data-state="open"]')[0] ?? senseStops()[0];

export function stepSense(step) {
  const stops = senseStops();
  const at = stops.findIndex((stop) => senseOf(stop) === senseOf(current()));
  stops.at(at < 0 ? 0 : (at + step) % stops.length)?.focus();
}

/** After a decision, go on to the next sense that waits for one. */
export function goToNextOpenSense(card) {
  card.dataset.state = "deciding";
  const open = senseStops('[data-state="open"]');
  const later = open.find((stop) => card.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING);
  (later ?? open[0] ?? card.querySelector("[data-stop]")).focus();
}

/** Left and right go in reading order; up and down go to what is nearest on the screen. */
export function stepByArrow(from, key) {
  const step = ["ArrowRight", "ArrowDown"].includes(key) ? 1 : -1;
  const zone = from.closest("[data-zone]");
  if (["ArrowLeft", "ArrowRight"].includes(key) || zone.id === "concordance") {
    const stops = all(zone);
    return stops[stops.indexOf(from) + step]?.focus();
  }
  const here = from.getBoundingClientRect();
  const distance = (stop) => {
    const there = stop.getBoundingClientRect();
    const ahead = step > 0 ? there.top - here.bottom : here.top - there.bottom;
    return there.height && ahead > -3 ? ahead + Math.abs(there.left - here.left) / 4 : Infinity;
  };
  for (const scope of [senseOf(from) ?? zone, work()]) {
    const [nearest] = all(scope).map((stop) => [distance(stop), stop]).sort((a, b) => a[0] - b[0]);
    if (nearest[0] < Infinity) return nearest[1].focus();
  }
}
