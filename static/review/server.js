// Edits go to the server one at a time, in the order in which they were made.

import { keepPlace } from "./cursor.js";
import { digestsShown, patch } from "./patch.js";

const POLL_INTERVAL = 1500;
const { url, signedOut } = document.getElementById("review").dataset;
let queue = Promise.resolve();
let pending = 0;
let refusals = 0;
let arrivals = 0; // redraws that brought other people's edits

window.addEventListener("beforeunload", (event) => pending && event.preventDefault());

export const urlOf = (part, query = {}) => `${url}${part}/?${new URLSearchParams(query)}`;

const version = () => Number(document.getElementById("work").dataset.version);

/**
 * Notes what is on the screen. The result later gives the version to send with an edit begun now:
 * it follows this page's own edits, but not past any that its author had not seen.
 */
export function noteVersion() {
  const [seen, before] = [version(), arrivals];
  return () => (arrivals === before ? version() : seen);
}

/**
 * Queue a request. `makeCommand` is called when its turn comes, and gives { edit } or { undo },
 * or { message } to send nothing.
 * Resolves to { saved, message }.
 */
export function send(makeCommand, seenVersion = noteVersion()) {
  pending += 1;
  document.body.setAttribute("aria-busy", "true");
  queue = queue
    .then(() => post({ version: seenVersion(), ...makeCommand() }))
    .catch(() => ({ saved: false, message: document.body.dataset.offline }))
    .then((result) => {
      pending -= 1;
      refusals += !result.saved;
      document.body.setAttribute("aria-busy", String(pending > 0));
      return result;
    });
  return queue;
}

/** Waits for the edits under way. If one is refused, its author should stay and read why. */
export async function mayLeave() {
  const before = refusals;
  await queue;
  return refusals === before;
}

/** Draws the senses anew, once the classes that a job was finding are there. */
export async function awaitClasses() {
  while (document.getElementById("awaited")) {
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL));
    queue = queue.then(async () => {
      const parts = await fetchPage();
      if (parts.getElementById("work") && !parts.getElementById("awaited")) redraw(parts, false);
    }).catch(() => {}); // The next round tries again.
    await queue;
  }
}

const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const fetchPage = async () => parse(await (await fetch(location.href)).text());

const request = (command) => fetch(urlOf("edit", location.search), {
  method: "POST",
  headers: { "Content-Type": "application/json", "HX-Request": "true", "X-CSRFToken": document.body.dataset.csrf },
  body: JSON.stringify({ ...command, shown: digestsShown() }),
});

async function post(command) {
  if (command.message) return { saved: false, message: command.message };
  let response = await request(command);
  if (response.status === 403) { // Signing in again, as in another tab, changes the token.
    document.body.dataset.csrf = (await fetchPage()).body.dataset.csrf;
    response = await request(command);
  }
  if (response.status === 401) return { saved: false, message: signedOut }; // Reloading would lose what was typed.
  const text = await response.text();
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) return { saved: false, message: text };
  const parts = parse(text);
  if (!parts.getElementById("work")) return { saved: false, message: document.body.dataset.failed };
  const message = parts.getElementById("notice").textContent;
  redraw(parts, !message);
  if (response.ok) document.getElementById("announcement").textContent = parts.getElementById("outcome").textContent;
  return { saved: response.ok, message };
}

function redraw(parts, isOwnEditAlone) {
  const before = version();
  keepPlace(() => {
    for (const id of ["title", "work"]) patch(document.getElementById(id), parts.getElementById(id));
  });
  arrivals += !isOwnEditAlone && version() > before;
  document.dispatchEvent(new Event("review:redrawn"));
}
