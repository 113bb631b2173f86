// Some browsers keep even a page that may not be stored, for Back. It would show the review as it was.

window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
