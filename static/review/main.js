// The adjective's page: turns keys, clicks and the focus into commands.

import { shortcutOf } from "../site/keys.js";
import { commands, toSense } from "./commands.js";
import { clearSelection, current, firstSense, moveCursorTo, nounOf, senseOf, stepByArrow, toggleSelected } from "./cursor.js";
import { cursorMoving } from "./dialogs.js";
import "./finder.js";
import { drawGraph, followCursor } from "./panels.js";

const ANYWHERE = {
  a: "accept", c: "comment", d: "drop", e: "sentences", f: "followRules", g: "describe",
  h: "history", i: "addNouns", j: "nextSense", k: "previousSense", l: "otherNouns", m: "merge",
  n: "next", o: "reopen", p: "previous", q: "rejectOpen", r: "reject", s: "split", t: "table",
  u: "undo", v: "searchWeb", w: "addSense", x: "counterExample", y: "keep", z: "setAside",
  "?": "help",
};
const ON_NOUN = { m: "move" };
const ON_SENTENCE = { g: "good", b: "bad", Enter: "context" };

const isSentence = (element) => element.matches('[data-stop="line"]');

/** What a key does on this element, if anything. */
function actionFor(key, element) {
  const stop = element.closest("[data-stop]") ?? current();
  const special = isSentence(element) ? ON_SENTENCE : nounOf(current()) ? ON_NOUN : {};
  const command = commands[special[key] ?? ANYWHERE[key]];
  if (command) return () => command(element);
  if (/^[1-9]$/.test(key)) return () => toSense(Number(key));
  if (key.startsWith("Arrow") && stop) return () => stepByArrow(stop, key);
  if (key === " " && element === current() && nounOf(element)) return () => toggleSelected(element);
  if (key === "Escape") return () => back(element);
  return null;
}

/** From a sentence to the cursor, from a noun to its sense, from elsewhere to the first sense. */
function back(element) {
  if (element !== current()) return current()?.focus();
  clearSelection();
  (senseOf(element)?.querySelector("[data-stop]") ?? firstSense())?.focus();
}

document.addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  const held = event.repeat && event.key.startsWith("Arrow") && !event.target.matches("input");
  const leavesField = event.key === "Escape";
  const key = held || leavesField ? event.key : shortcutOf(event);
  const action = key && actionFor(key, event.target);
  if (!action) return;
  event.preventDefault();
  if (cursorMoving) cursorMoving.then(() => actionFor(key, document.activeElement)?.());
  else action();
});

// A command's button leaves the focus, and so the cursor, where it is.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("#work [data-command]")) event.preventDefault();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-command]");
  if (button) return commands[button.dataset.command](button);
  if (event.target.closest("a, details:not([data-zone])")) return;
  // Anywhere else on a card leads back from a noun to the sense, and so to the sense's buttons.
  const stop = event.target.closest("#work [data-stop]") ?? event.target.closest(".sense")?.querySelector("[data-stop]");
  stop?.focus(); // Safari does not focus a button that is clicked.
  if (nounOf(stop) && (event.shiftKey || event.ctrlKey || event.metaKey)) toggleSelected(stop);
});

document.addEventListener("focusin", ({ target }) => {
  if (!target.matches("#work [data-stop]")) return;
  moveCursorTo(target);
  followCursor();
});

document.addEventListener("review:redrawn", () => {
  followCursor();
  drawGraph();
});

firstSense()?.focus({ preventScroll: true });
drawGraph();
