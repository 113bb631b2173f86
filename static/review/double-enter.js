// Enter opens an adjective, saves a dialog and accepts all senses. A double press must not accept them unread.

const DOUBLE_PRESS = 700; // milliseconds

// Stored, since the second press may arrive on the next page. The page's own listeners come first.
window.addEventListener("keydown", ({ key }) => (sessionStorage.lastEnter = key === "Enter" ? Date.now() : 0));

export const isSecondEnter = () => Date.now() - Number(sessionStorage.lastEnter) < DOUBLE_PRESS;
