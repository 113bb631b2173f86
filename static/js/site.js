import { pressByKey } from "./keys.js";
import { toast } from "./toast.js";

// On the window, so that a page's own listeners on the document come first.
window.addEventListener("keydown", pressByKey);

// Nobody reads a page this fast: a key that comes so soon was meant for the last one.
const BOUNCE_MS = 300;
const shownAt = performance.now();

document.addEventListener("submit", (event) => {
  if ("debounce" in event.target.dataset && performance.now() - shownAt < BOUNCE_MS) {
    event.preventDefault();
  }
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("htmx:sendError", () => toast(document.body.dataset.offline));

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  toast(explained ? xhr.responseText : document.body.dataset.failed);
});
