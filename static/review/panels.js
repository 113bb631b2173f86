// The right half: the graph, and the sentences of whatever the cursor is on.

import { current, isClass, nounOf, nounsOf, senseOf } from "./cursor.js";
import { urlOf } from "./server.js";

const DELAY = 70; // so that running through the nouns does not ask for each one's sentences
const graph = document.getElementById("graph");
const concordance = document.getElementById("concordance");
const wanted = new Map(); // the URL last requested for each element
let linesShown = Promise.resolve();
let drawn; // the senses and near-synonyms that the graph shows

/** Fill an element, unless something else has been asked for meanwhile. */
export async function load(element, url, delay = 0) {
  wanted.set(element, url);
  await new Promise((resolve) => setTimeout(resolve, delay));
  if (wanted.get(element) !== url) return;
  const response = await fetch(url, { headers: { "HX-Request": "true" } }).catch(() => null);
  const text = await response?.text();
  if (wanted.get(element) !== url) return;
  if (response?.ok) {
    const hadFocus = element.contains(document.activeElement);
    element.innerHTML = text;
    htmx.process(element);
    if (hadFocus) (element.querySelector("[data-stop]") ?? current())?.focus();
  } else {
    element.textContent = response ? document.body.dataset.failed : document.body.dataset.offline;
    wanted.delete(element);
  }
}

export function followCursor() {
  const stop = current();
  const sense = senseOf(stop)?.dataset.sense;
  for (const outline of graph.querySelectorAll("[data-outline]")) {
    outline.classList.toggle("faint", Boolean(sense) && outline.dataset.outline !== sense);
  }
  if (!stop) return;
  const url = urlOf("lines", linesQuery(stop));
  if (wanted.get(concordance) !== url) linesShown = load(concordance, url, DELAY);
}

function linesQuery(stop) {
  if (isClass(stop)) return { nouns: nounsOf(stop).join("\n") };
  if (nounOf(stop)) return { member: stop.dataset.word ?? "", noun: nounOf(stop) };
  const card = senseOf(stop);
  // The size makes the address change, and the sentences with it, when the sense gains or loses nouns.
  return { sense: card.dataset.sense, size: card.querySelectorAll("[data-noun]:not(.dropped)").length };
}

/** The sentences outlast a redraw, so they are given the marks of the version that it brought. */
export function showMarks() {
  const marks = JSON.parse(document.getElementById("marks").textContent);
  for (const { dataset } of concordance.querySelectorAll("[data-good]")) {
    const id = [dataset.corpus, dataset.document, Number(dataset.number), dataset.noun];
    dataset.good = marks.find((mark) => id.every((part, at) => part === mark[at]))?.at(-1) ?? "";
  }
}

/** An element of the sentences' panel, once that has caught up with the cursor. */
export async function findInLines(selector) {
  const awaited = linesShown;
  await awaited;
  return awaited === linesShown ? concordance.querySelector(selector) : findInLines(selector);
}

export async function drawGraph() {
  const senses = [...document.querySelectorAll(".sense")].map(({ dataset }) => dataset.sense + dataset.nearSynonyms);
  if (drawn === senses.join() || !graph.checkVisibility()) return;
  drawn = senses.join();
  await load(graph, urlOf("graph", location.search));
  followCursor();
}

graph.addEventListener("input", ({ target: slider }) => {
  slider.name = "cutoff"; // An unmoved slider has no name, so a download keeps the run's edges.
  graph.querySelector("output").value = slider.valueAsNumber.toLocaleString(document.documentElement.lang, { minimumFractionDigits: 2 });
  for (const line of graph.querySelectorAll("line")) {
    line.setAttribute("stroke-width", Number(line.dataset.weight) >= slider.valueAsNumber ? 1.2 : 0.15);
  }
});

// The button that asks for more sentences is replaced by them, and hands them the focus.
concordance.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const last = detail.target.previousElementSibling;
  concordance.addEventListener("htmx:afterSettle", () => last.nextElementSibling?.focus(), { once: true });
});
