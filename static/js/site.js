import { pressByKey } from "./keys.js";
import { toast } from "./toast.js";

// On the window, so that a page's own listeners on the document come first.
window.addEventListener("keydown", pressByKey);

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("htmx:sendError", () => toast(document.body.dataset.offline));

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  toast(explained ? xhr.responseText : document.body.dataset.failed);
});
