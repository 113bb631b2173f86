// The annotation loop. The next item is held ready and shown at once, but takes no answer
// until the server has confirmed the last one.

import * as draft from "./draft.js";
import * as server from "./server.js";
import * as view from "./view.js";

const RETRY_MS = 2000;
const CHOICES_MS = 5000;
// Nobody reads an item this fast: a second press so soon was meant for the last one.
const BOUNCE_MS = 250;

let shown = null;
let shownAt = 0;
let ready = null; // the assignment after the one that the annotator is on
let busy = false;

function show(assignment, unsaved) {
  shown = assignment;
  shownAt = performance.now();
  view.show(assignment, unsaved);
}

/** Give what is shown an entry in the browser's history, so that its Back button works. */
function remember() {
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
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** Do one thing at a time, and say why if it fails. */
async function exclusively(action) {
  if (busy) return;
  busy = true;
  try {
    await action();
  } catch (error) {
    if (error instanceof server.SignedOut) view.notify("signed-out");
    else if (error instanceof server.Refused) view.notify("refused", error.message);
    else throw error;
  } finally {
    busy = false;
  }
}

async function holdNextReady() {
  ready = null;
  const front = shown;
  // Without it the next item merely takes a moment, and any fault shows when that is fetched.
  const fetched = front && (await server.ahead().catch(() => null));
  if (shown === front && fetched?.id !== front?.id) ready = fetched;
}

/** Senses can be retired or added while an item is held ready, or is on the screen. */
async function refreshChoices() {
  const front = shown;
  if (!front || !view.hasChangingChoices || document.hidden) return;
  const fresh = await server.assignment(front.id).catch(() => null);
  if (fresh && shown === front) view.updateChoices(Object.assign(front, { choices: fresh.choices }));
}

async function goOn() {
  show(await patiently(server.current));
  remember();
  holdNextReady();
}

async function save(assignment, answer) {
  const showUnsaved = () => {
    show(assignment, answer);
    view.showSaveState("unsaved");
  };
  draft.keep({ id: assignment.id, ...answer });
  view.showSaveState("saving");
  try {
    const reply = await patiently(
      () => server.save(assignment.id, answer),
      () => (showUnsaved(), view.notify("offline")),
    );
    draft.forget();
    view.showSaveState("saved");
    view.countAnswers(assignment.label ? 0 : 1);
    return reply;
  } catch (error) {
    showUnsaved();
    if (error instanceof server.Refused) {
      draft.forget();
      await goOn().catch(() => {}); // the first refusal is the one to show
    }
    throw error;
  }
}

async function answer(label) {
  const assignment = shown;
  const given = {
    label,
    note: view.note(),
    seconds: Math.round(performance.now() - shownAt) / 1000,
    guidelines_version: view.guidelinesVersion,
  };
  const following = assignment.label || assignment.training ? null : ready;
  view.notify(null);
  if (following) {
    show(following);
    refreshChoices();
  }

  const reply = await save(assignment, given);
  if (reply.feedback) {
    show({ ...assignment, ...reply });
  } else if (following && shown === following) {
    remember();
    holdNextReady();
  } else {
    await goOn().catch((error) => {
      show({ ...assignment, ...reply }); // in a pause, say: it must not look unanswered
      throw error;
    });
  }
}

async function start() {
  const unsaved = draft.read();
  const assignment = unsaved && (await patiently(() => server.assignment(unsaved.id)).catch(dropDraft));
  if (assignment && (assignment.label !== unsaved.label || assignment.note !== unsaved.note)) {
    show(assignment, unsaved);
    view.showSaveState("unsaved");
    view.notify("draft");
  } else {
    draft.forget();
    await goOn();
    if (!shown && location.hash === "#earlier") await goBack();
  }
}

function dropDraft(error) {
  if (!(error instanceof server.Refused)) throw error;
  view.showSaveState("unsaved");
  view.notify("refused", error.message);
}

async function goBack() {
  const earlier = await patiently(() => server.previous(shown?.turn));
  if (!earlier) return;
  show(earlier);
  remember();
}

async function revisit(id) {
  const assignment = id && (await patiently(() => server.assignment(id)));
  if (assignment?.label) show(assignment);
  else await goOn();
}

document.getElementById("item").addEventListener("click", ({ target }) => {
  const label = target.closest("[data-label]")?.dataset.label;
  if (label && performance.now() - shownAt > BOUNCE_MS) exclusively(() => answer(label));
});
document.getElementById("back").addEventListener("click", () => exclusively(goBack));
document.getElementById("onward").addEventListener("click", () =>
  exclusively(() => goOn().then(() => view.notify(null))),
);
window.addEventListener("popstate", ({ state }) => exclusively(() => revisit(state?.id)));
document.addEventListener("visibilitychange", refreshChoices);
setInterval(refreshChoices, CHOICES_MS);

exclusively(start);
