import { guardSubmission, releaseForms } from "./forms.js";
import { pressByKey } from "./keys.js";
import { toast } from "./toast.js";

// On the window, so that a page's own listeners on the document come first.
window.addEventListener("keydown", pressByKey);
window.addEventListener("submit", guardSubmission);
window.addEventListener("pageshow", releaseForms);
window.addEventListener("input", releaseForms);

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-back]")) history.back();
});

// An element that only watches has nothing to save, and gives its own words in `data-no-reply`.
document.addEventListener("htmx:sendError", ({ target }) => {
  toast(target.dataset.noReply ?? document.body.dataset.offline);
});

document.addEventListener("htmx:responseError", ({ target, detail: { xhr } }) => {
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  toast(explained ? xhr.responseText : (target.dataset.noReply ?? document.body.dataset.failed));
});
