// What every form does before it is sent.

// Nobody reads a page this fast: a key that comes so soon was meant for the last one.
const BOUNCE_MS = 300;
const shownAt = performance.now();

export function guardSubmission(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented) return;
  const bounced = "debounce" in form.dataset && performance.now() - shownAt < BOUNCE_MS;
  const underWay = form.querySelector("button[aria-busy]");
  if (bounced || underWay || (form.dataset.confirm && !confirm(form.dataset.confirm))) {
    event.preventDefault();
  } else if (form.getAttribute("method") === "post") {
    submitter?.setAttribute("aria-busy", "true");
  }
}

/** For a page that the Back button has restored, or whose sending the user has stopped. */
export function releaseForms() {
  for (const button of document.querySelectorAll("button[aria-busy]")) button.ariaBusy = null;
}
