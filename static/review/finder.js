// Reaching a noun by typing its beginning, with or without accents. A space selects it.

import { current, isSelected, lemmaOf, moveCursorTo, toggleSelected } from "./cursor.js";
import { followCursor } from "./panels.js";

const field = document.getElementById("finder");
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function match(typed) {
  const stops = [...document.querySelectorAll("#senses [data-noun], #unsorted [data-noun], .with-evidence #collocates [data-noun]")];
  const found = stops.filter((stop) => folded(lemmaOf(stop)).startsWith(folded(typed)));
  return found.find((stop) => folded(lemmaOf(stop)) === folded(typed)) ?? found[0];
}

let selecting = false;

field.addEventListener("input", () => {
  const stop = field.value.trim() && match(field.value.trim());
  field.setAttribute("aria-invalid", String(stop === undefined));
  if (!stop) return;
  stop.closest("details")?.setAttribute("open", "");
  moveCursorTo(stop);
  followCursor();
  if (field.value.endsWith(" ")) selectAndClear(stop);
});

field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const stop = field.value && match(field.value);
  if (stop && selecting) selectAndClear(stop);
  current()?.focus();
});

field.addEventListener("blur", () => {
  field.value = "";
  field.removeAttribute("aria-invalid");
  selecting = false;
});

function selectAndClear(stop) {
  if (!isSelected(stop)) toggleSelected(stop);
  field.value = "";
  selecting = true;
}
