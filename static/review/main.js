// The adjective's page: turns keys, clicks and the focus into commands.

import { shortcutOf } from "../site/keys.js";
import { commands, toSense } from "./commands.js";
import { chosenStops, clearSelection, current, extendSelection, firstSense, moveCursorTo, nounOf, senseOf, stepByArrow, stopNamed, toggleSelected } from "./cursor.js";
import { cursorMoving } from "./dialogs.js";
import { isSecondEnter } from "./double-enter.js";
import "./finder.js";
import "./fresh.js";
import { drawGraph, followCursor, showMarks } from "./panels.js";
import { awaitClasses } from "./server.js";

// Small letters choose classes, so commands are capitals, or keys that Hungarian keyboards have too.
const ANYWHERE = {
  A: "accept", C: "comment", D: "spellings", E: "sentences", F: "followRules", G: "describe", H: "history",
  I: "addNouns", J: "nextSense", K: "previousSense", L: "otherNouns", M: "merge", N: "next",
  O: "reopen", P: "previous", Q: "rejectOpen", R: "reject", S: "split", T: "table", U: "undo",
  V: "searchWeb", W: "addSense", X: "counterExample", Y: "keep", Z: "setAside",
  0: "unsort", "+": "sort", "-": "takeOut", Delete: "takeOut", Backspace: "takeOut",
  ".": "evidence", ",": "takeSuggestion", "?": "help",
};
const ON_NOUNS = { M: "move" };
const ON_SENTENCE = { G: "good", B: "bad", Enter: "context" };

const isSentence = (element) => element.matches('[data-stop="line"]');

let lastLetter = "";

/** A letter chooses its class and, typed twice, what is still unsorted of that class. */
function chooseClass(letter) {
  const rest = letter === lastLetter ? stopNamed(`class ${letter}${letter}`) : null;
  (rest ?? stopNamed(`class ${letter}`) ?? senseOf(current())?.querySelector("[data-stop]") ?? firstSense())?.focus();
  lastLetter = rest ? "" : letter;
}

/** What a key does on this element, if anything. */
function actionFor(key, element) {
  const stop = element.closest("[data-stop]") ?? current();
  const special = isSentence(element) ? ON_SENTENCE : chosenStops().length ? ON_NOUNS : {};
  const command = commands[special[key] ?? ANYWHERE[key]];
  if (command) return () => command(element);
  if (/^[a-z]$/.test(key)) return () => chooseClass(key);
  if (/^[1-9]$/.test(key)) return () => toSense(Number(key));
  if (key.startsWith("Arrow") && stop) return () => stepByArrow(stop, key);
  if (key === " " && element === current() && nounOf(element)) return () => toggleSelected(element);
  if (key === "Enter" && element.matches("body, #work [data-stop]")) return isSecondEnter() ? () => {} : commands.acceptAll;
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
  const typed = held || leavesField ? event.key : shortcutOf(event);
  const key = event.shiftKey && typed?.length === 1 ? typed.toUpperCase() : typed; // Caps Lock
  const action = key && actionFor(key, event.target);
  if (!action) return;
  event.preventDefault();
  if (key !== lastLetter) lastLetter = "";
  if (cursorMoving) cursorMoving.then(() => actionFor(key, document.activeElement)?.());
  else action();
});

// A click moves the cursor only when it is complete, and a command's button leaves it where it is.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("#work :is([data-command], [data-stop])")) event.preventDefault();
});

document.addEventListener("click", (event) => {
  lastLetter = "";
  const button = event.target.closest("[data-command]");
  // The second click of a double one would hit whatever the first has put in the button's place.
  if (button) return event.detail > 1 || commands[button.dataset.command](button);
  if (event.target.closest("a, summary")) return;
  const stop = event.target.closest("#work [data-stop]") ?? event.target.closest(".class, .sense")?.querySelector("[data-stop]");
  if (nounOf(stop) && (event.shiftKey || event.ctrlKey || event.metaKey)) extendSelection(stop);
  else if (stop) clearSelection();
  stop?.focus();
});

document.addEventListener("focusin", ({ target }) => {
  if (!target.matches("#work [data-stop]")) return;
  moveCursorTo(target);
  followCursor();
});

document.addEventListener("review:redrawn", () => {
  showMarks();
  followCursor();
  drawGraph();
});

firstSense()?.focus({ preventScroll: true });
drawGraph();
awaitClasses();
