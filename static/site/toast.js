const SECONDS_SHOWN = 8;
let timer;

/** Say something briefly, at the bottom of the window. */
export function toast(message) {
  const element = document.getElementById("toast");
  element.textContent = message;
  element.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (element.hidden = true), SECONDS_SHOWN * 1000);
}
