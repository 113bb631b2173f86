// What the annotator has typed or pressed, and the server has not confirmed: a draft for each
// assignment. Drafts outlive the page and the login. One without a `label` is only a note so far,
// and one with a `refusal` is not sent again, but stays on the page until it is closed.

import * as server from "./server.js";

const list = document.getElementById("refusals");
const PREFIX = `unsaved ${list.dataset.user} ${server.root.pathname}`;

const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
const read = (key) => JSON.parse(localStorage.getItem(key));
const all = () => keys().map(read);
const isUnsent = (draft) => Boolean(draft?.label && !draft.refusal);

export const of = (id) => all().find((draft) => draft.id === id);
export const awaitsSending = (id) => isUnsent(of(id));
export const unsentIds = () => all().filter(isUnsent).map(({ id }) => id);

const keyOf = (id) => keys().find((key) => read(key).id === id) ?? `${PREFIX}${id}`;

export function keep(draft) {
  localStorage.setItem(keyOf(draft.id), JSON.stringify(draft));
  showRefusals();
}

export function forget(id) {
  localStorage.removeItem(keyOf(id));
  showRefusals();
}

/** Send a draft, and give the answer as it is now stored. */
export async function send(id) {
  const sent = of(id);
  try {
    const reply = await server.save(id, sent);
    const { label, note } = reply;
    const latest = of(id) ?? sent; // it may have been changed meanwhile
    if (latest.label === sent.label && latest.note === sent.note) forget(id);
    else keep({ ...latest, replaces: { label, note } });
    return reply;
  } catch (error) {
    if (error instanceof server.Refused) keep({ ...(of(id) ?? sent), refusal: error.message });
    throw error;
  }
}

function refusalNotice({ id, summary, label, note, refusal }) {
  const notice = document.getElementById("refusal").content.cloneNode(true);
  notice.querySelector(".answer").textContent = summary ?? label;
  notice.querySelector("q").textContent = note;
  notice.querySelector("q").hidden = !note;
  notice.querySelector(".reason").textContent = refusal;
  notice.querySelector("button").addEventListener("click", () => forget(id));
  return notice;
}

function showRefusals() {
  list.replaceChildren(...all().filter(({ refusal }) => refusal).map(refusalNotice));
}

showRefusals();
