// The cursor rests on a "stop": a sense, a class, a noun, a cell of the table or a sentence.
// The cursor and the selection are stored as names of stops, so they outlast the redraw after an edit.

const all = (scope) => [...scope.querySelectorAll("[data-stop]")];
const work = () => document.getElementById("work");

let name = null;
let sense = null;
let selected = new Set();

const namedIn = (scope, wanted) => scope?.querySelector(`[data-stop="${CSS.escape(wanted)}"]`);

/** Open senses can share a noun, so the cursor's own sense is searched first. */
export const stopNamed = (wanted) => namedIn(work().querySelector(`[data-sense="${sense}"]`), wanted) ?? namedIn(work(), wanted);

/** The stop under the cursor. It stays there while the focus is on a sentence. */
export const current = () => stopNamed(name);

export const senseOf = (element) => element?.closest("[data-sense]");

export const nounOf = (element) => element?.closest("[data-noun]")?.dataset.noun;

export const isClass = (stop) => Boolean(stop?.matches(".handle"));

/** A collocate's lemma, which stands before its relation in a button. */
export const lemmaOf = (button) => button.firstChild.textContent;

/** The nouns that a stop stands for: all those of a class, or its own. */
export const nounsOf = (stop) => (isClass(stop) ? [...stop.parentElement.querySelectorAll("[data-noun]")] : [stop]).map(nounOf);

/** Leaving the nouns clears the selection. */
export function moveCursorTo(stop) {
  if (!nounOf(stop)) selected.clear();
  name = stop?.dataset.stop;
  sense = senseOf(stop)?.dataset.sense;
  highlight();
}

export function toggleSelected(stop) {
  if (!selected.delete(stop.dataset.stop)) selected.add(stop.dataset.stop);
  highlight();
}

/** Selects a noun and, if it is the first, the one that the cursor comes from. */
export function extendSelection(stop) {
  if (!selected.size && nounOf(current()) && current() !== stop) selected.add(name);
  toggleSelected(stop);
}

export const isSelected = (stop) => selected.has(stop.dataset.stop);

export function clearSelection() {
  selected = new Set();
  highlight();
}

/** The selected nouns or, if there are none, the class or noun under the cursor. */
export function chosenStops() {
  const stops = selected.size ? [...selected].map(stopNamed) : [current()];
  return stops.filter((stop) => nounOf(stop) || isClass(stop));
}

function highlight() {
  const cursor = current();
  for (const stop of all(work())) {
    stop.classList.toggle("current", stop === cursor);
    stop.classList.toggle("selected", isSelected(stop));
  }
  work().classList.toggle("holding", chosenStops().length > 0);
}

/** Keep the cursor's place across `redraw`, or the nearest place that is left. */
export function keepPlace(redraw) {
  const hadFocus = work().contains(document.activeElement);
  const unfolded = [...work().querySelectorAll("details[open]")].map(({ id }) => id);
  const tableBox = () => work().querySelector("#table .scroll");
  const { scrollLeft, scrollTop } = tableBox() ?? {};
  const old = current();
  const wanted = [name, `noun ${nounsOf(old)[0]}`, `sense ${sense}`];
  const wasRetired = old?.closest(".retired");
  redraw();
  tableBox()?.scrollTo(scrollLeft, scrollTop);
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (old) stopNamed(name)?.closest("#rare")?.setAttribute("open", "");
  // The cursor does not follow a sense into the list of rejected ones, where a key would revive it.
  const fits = (stop) => stop?.checkVisibility() && (wasRetired || !stop.closest(".retired"));
  const stop = [...wanted.map(stopNamed), firstSense()].find(fits);
  moveCursorTo(stop);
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

/** Left and right go round a class, or else in reading order; up and down go to what is nearest on the screen. */
export function stepByArrow(from, key) {
  const step = ["ArrowRight", "ArrowDown"].includes(key) ? 1 : -1;
  const zone = from.closest("[data-zone]");
  if (["ArrowLeft", "ArrowRight"].includes(key) || zone.id === "concordance") {
    const row = from.closest(".class");
    const stops = all(row ?? zone);
    const next = stops.indexOf(from) + step;
    return (row ? stops.at(next % stops.length) : stops[next])?.focus();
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
