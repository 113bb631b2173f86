const TYPING = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])";

/**
 * The shortcut that a key press stands for, or null where it must not act as one.
 * Digits go by position, since AZERTY's top row types other characters.
 */
export function shortcutOf(event) {
  if (event.repeat || event.isComposing || event.ctrlKey || event.altKey || event.metaKey) return null;
  if (event.getModifierState("AltGraph") || event.target.closest?.(TYPING)) return null;
  if (/^\d$/.test(event.key)) return event.key;
  const digit = event.shiftKey ? null : /^(?:Digit|Numpad)([1-9])$/.exec(event.code);
  if (digit) return digit[1];
  return event.key.length === 1 && !event.shiftKey ? event.key.toLowerCase() : event.key; // Caps Lock
}

/** A shortcut clicks the visible element whose `data-key` names it, or focuses a field. */
export function pressByKey(event) {
  if (event.key === "Escape" && event.target.matches?.("textarea")) event.target.blur();
  const key = shortcutOf(event);
  if (!key || event.defaultPrevented) return;
  const scope = document.querySelector("dialog[open]") ?? document;
  const named = scope.querySelectorAll(`[data-key~="${CSS.escape(key)}"]`);
  const target = [...named].find((element) => element.getClientRects().length);
  if (!target) return;
  event.preventDefault();
  if (target.matches(TYPING)) target.focus();
  else target.click();
}
