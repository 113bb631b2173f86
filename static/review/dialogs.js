// A dialog completes an edit. It stays open, with what was typed, until the edit is saved.

import { toast } from "../site/toast.js";
import { current } from "./cursor.js";
import { noteVersion, send } from "./server.js";

const COMMA = /(?<!\d),|,(?!\d)/; // not the one in "1,5-ös"

const wordsIn = (text) => text.split(COMMA).map((word) => word.trim()).filter(Boolean);

/** A promise, while an edit that will move the cursor is being saved. Keys wait for it. */
export let cursorMoving = null;

/**
 * Open a dialog. `edit` is what is known already, and `values` fill its fields.
 * `stored` gives fields as they are saved at present. Of those, only the changed ones are sent.
 * Resolves as the edit is sent; never, if the dialog is cancelled.
 */
export function openDialog(id, edit, { subject = "", stored = () => ({}), values = stored(), choices, focus, onSaved } = {}) {
  const dialog = document.getElementById(`${id}-dialog`);
  const form = dialog.querySelector("form");
  const error = form.querySelector(".error");
  let [seenVersion, seen] = [noteVersion(), stored()];
  form.reset();
  error.hidden = true;
  form.querySelector(".subject").textContent = subject;
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value ?? "";
  if (choices) form.querySelector(".choices").replaceChildren(...choices);
  dialog.showModal();
  form.querySelector(focus || ".choice")?.focus();

  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      const completed = { ...edit, ...valuesOf(form, event.submitter) };
      for (const [name, value] of Object.entries(seen)) {
        if (form.elements[name].value === value) delete completed[name];
      }
      // Closed at once, so that the next key is not lost; reopened as it was if the edit fails.
      dialog.close();
      regainFocus();
      resolve();
      const sent = send(() => ({ edit: completed }), seenVersion);
      if (onSaved) cursorMoving = sent.then(() => (cursorMoving = null));
      const { saved, message } = await sent;
      if (saved) {
        if (message) toast(message);
        return onSaved?.(completed);
      }
      for (const [name, value] of Object.entries(stored())) catchUp(form.elements[name], seen[name], value);
      [seenVersion, seen] = [noteVersion(), stored()];
      error.textContent = message;
      error.hidden = false;
      dialog.showModal();
    };
  });
}

/** Brings another person's change of a field, from `old` to `now`, into what was typed. */
function catchUp(field, old, now) {
  if (field.value === old) field.value = now;
  else if ("words" in field.dataset) {
    const [typed, before, after] = [field.value, old, now].map(wordsIn);
    const isWanted = (word) => !before.includes(word) || (typed.includes(word) && after.includes(word));
    field.value = [...new Set([...after, ...typed])].filter(isWanted).join(", ");
  }
}

function valuesOf(form, submitter) {
  const values = submitter?.name ? { [submitter.name]: submitter.value } : {};
  for (const field of form.querySelectorAll("input, textarea")) {
    if (!submitter?.name) values[field.name] = "words" in field.dataset ? wordsIn(field.value) : field.value;
  }
  return values;
}

/** What had the focus before the dialog may have been redrawn since. */
function regainFocus() {
  if (document.activeElement.matches("body, dialog:not([open]) *")) current()?.focus();
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", regainFocus);
  dialog.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Enter" && !event.shiftKey && !event.isComposing && target.matches("input, textarea")) {
      event.preventDefault();
      target.form.requestSubmit();
    } else if (target.matches(".choice") && ["ArrowDown", "ArrowUp"].includes(key)) {
      event.preventDefault();
      (key === "ArrowDown" ? target.nextElementSibling : target.previousElementSibling)?.focus();
    }
  });
}
