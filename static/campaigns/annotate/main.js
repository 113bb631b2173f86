// The annotation loop. The next item is held ready and shown at once. Whatever is typed or pressed
// is first kept as a draft, and requests then take turns, so a slow one drops nothing.

import * as drafts from "./drafts.js";
import * as server from "./server.js";
import * as view from "./view.js";

const RETRY_MS = 2000;
const CHOICES_MS = 5000;
// Nobody reads an item this fast: a second press so soon was meant for the last one.
const BOUNCE_MS = 250;

let shown = null;
let shownAt = 0;
let pressedAt = 0;
let ready = null; // the assignment after the one that the annotator is on
let turns = Promise.resolve();
let isRetrying = false;
// The assignments whose drafts this tab is to send, by id. At first, those that earlier pages left.
const unsent = new Map(drafts.unsentIds().map((id) => [id, { id }]));

function show(assignment) {
  shown = assignment;
  shownAt = performance.now();
  view.show(assignment, drafts.of(assignment?.id));
}

/** Show an assignment, and give it an entry in the browser's history, so that Back works. */
function moveTo(assignment) {
  if (view.isTyping()) return; // or the rest of the note would be taken for keys
  if (assignment !== shown || !assignment) show(assignment);
  const id = shown?.id ?? null;
  if (!history.state) history.replaceState({ id }, "");
  else if (history.state.id !== id) history.pushState({ id }, "");
}

/** Repeat a request until the server is there to answer it. */
async function patiently(request, whileWaiting = () => view.notify("unreachable")) {
  for (let failed = false; ; failed = true) {
    try {
      const reply = await request();
      if (failed) view.notify(null);
      return reply;
    } catch (error) {
      if (!(error instanceof server.Unreachable)) throw error;
      whileWaiting();
      isRetrying = true;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } finally {
      isRetrying = false;
    }
  }
}

function explain(error) {
  if (error instanceof server.SignedOut) view.notify("signed-out");
  else if (error instanceof server.Failed) view.notify("failed");
  else if (error instanceof server.Refused) view.notify("refused", error.message);
  else reportError(error);
}

/** After all that was asked for earlier, save what is unsent and then act. */
function inTurn(action = () => {}) {
  turns = turns.then(saveUnsent).then(action).catch(explain);
}

async function saveUnsent() {
  view.notify(null);
  if (!unsent.size) return;
  view.showSaveState("saving");
  let isAllSaved = true;
  for (const assignment of unsent.values()) {
    try {
      await save(assignment);
    } catch (error) {
      isAllSaved = false;
      if (error instanceof server.Refused) unsent.delete(assignment.id); // its draft says why
      else explain(error);
    }
  }
  view.showSaveState(isAllSaved ? "saved" : "unsaved");
}

async function save(assignment) {
  while (drafts.awaitsSending(assignment.id)) {
    const reply = await patiently(
      () => (drafts.awaitsSending(assignment.id) ? drafts.send(assignment.id) : {}), // or another tab did
      () => (view.showSaveState("unsaved"), view.notify("offline")),
    );
    if (assignment.label === null) view.countAnswer();
    Object.assign(assignment, reply);
    if (shown?.id === assignment.id) view.update(Object.assign(shown, reply), drafts.of(shown.id));
  }
  unsent.delete(assignment.id);
}

async function holdNextReady() {
  ready = null;
  const front = shown;
  // Without it the next item merely takes a moment, and any fault shows when that is fetched.
  const fetched = front && (await server.ahead().catch(() => null));
  if (shown === front && fetched?.id !== front?.id) ready = fetched;
}

/** While an item is held ready or on the screen, senses can change and another tab can answer it. */
async function refresh() {
  const front = shown;
  if (!front || document.hidden) return;
  const fresh = await server.assignment(front.id).catch(() => null);
  if (!fresh || shown !== front) return;
  const draft = drafts.of(front.id);
  if (fresh.label && !front.label && !draft && !unsent.size && !view.note()) location.reload();
  else view.update(Object.assign(front, { choices: fresh.choices }), draft);
}

async function goOn() {
  moveTo(await patiently(server.current));
  holdNextReady();
}

async function goBack() {
  const earlier = await patiently(() => server.previous(shown?.turn));
  if (earlier) moveTo(earlier);
}

async function revisit(id) {
  const assignment = id && (await patiently(() => server.assignment(id)));
  if (assignment?.label) show(assignment);
  else await goOn();
}

/** Keep the label, if there is one yet, and the note of the item on the screen. */
function keepDraft(label) {
  const { id, lemma, choices } = shown;
  const text = choices.find((choice) => choice.label === label)?.text ?? label;
  drafts.keep({
    id,
    label,
    note: view.note(),
    seconds: Math.round(performance.now() - shownAt) / 1000,
    guidelines_version: view.guidelinesVersion,
    replaces: { label: shown.label, note: shown.note },
    summary: `${lemma}: ${text}`,
  });
  if (label) unsent.set(id, shown);
}

function answer(label) {
  const assignment = shown;
  const following = assignment.label || assignment.training ? null : ready;
  keepDraft(label);
  if (following) {
    ready = null;
    show(following);
    if (view.hasChangingChoices) refresh();
  } else {
    view.update(assignment, drafts.of(assignment.id));
  }
  inTurn(async () => {
    if (unsent.has(shown?.id)) return; // it is yet to be saved
    if (drafts.of(assignment.id)?.refusal) return showStored(assignment.id);
    if (shown === assignment && !assignment.feedback) return goOn();
    if (following && shown === following && !following.label) {
      moveTo(following);
      holdNextReady();
    }
  });
}

/** After a refusal, show the answer that stands, or go on if the item is gone. */
async function showStored(id) {
  const stored = await server.assignment(id).catch(() => null);
  if (stored?.label) moveTo(stored);
  else await goOn();
}

function onClick(id, action) {
  document.getElementById(id).addEventListener("click", action);
}

onClick("item", ({ target }) => {
  const label = target.closest("[data-label]")?.dataset.label;
  if (!label || performance.now() - Math.max(shownAt, pressedAt) < BOUNCE_MS) return;
  pressedAt = performance.now();
  answer(label);
});
onClick("back", () => inTurn(goBack));
onClick("onward", () => inTurn(goOn));
document.getElementById("note").addEventListener("input", () => {
  keepDraft(drafts.awaitsSending(shown.id) ? drafts.of(shown.id).label : shown.label);
  view.showSaveState(null);
});
document.getElementById("note").addEventListener("blur", () => unsent.size && inTurn());
window.addEventListener("popstate", ({ state }) => {
  document.activeElement.blur();
  inTurn(() => revisit(state?.id));
});
window.addEventListener("beforeunload", (event) => isRetrying && unsent.size && event.preventDefault());
window.addEventListener("focus", refresh);
document.addEventListener("visibilitychange", refresh);
if (view.hasChangingChoices) setInterval(refresh, CHOICES_MS);

const leftOver = unsent.size;
inTurn(async () => {
  if (unsent.size < leftOver) return location.reload(); // for the counts
  await goOn();
  if (!shown && location.hash === "#earlier") await goBack();
});
