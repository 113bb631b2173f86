// What keys and buttons do. Each command takes the button or the focused element.

import { toast } from "../site/toast.js";
import { chosenNouns, clearSelection, current, goToNextOpenSense, nounOf, senseOf, stepSense, stopNamed } from "./cursor.js";
import { openDialog } from "./dialogs.js";
import { findInLines, load, reloadLines } from "./panels.js";
import { mayLeave, send, urlOf } from "./server.js";

const page = document.getElementById("review").dataset;
const byId = (id) => document.getElementById(id);
const idOf = (card) => Number(card.dataset.sense);
const lineOf = (element) => element.closest('[data-stop="line"]');
const titleOf = (card) => card.dataset.title;
const focusFirst = (selector) => () => document.querySelector(selector)?.focus();

const toNewestSense = focusFirst(".sense:last-of-type [data-stop]");

async function sendAndReport(makeCommand) {
  const { saved, message } = await send(makeCommand);
  if (message) toast(message);
  return saved;
}

const edit = (fields) => sendAndReport(() => ({ edit: fields }));

/** Runs a command on the sense that holds the element, or else on the one under the cursor. */
const onSense = (command) => (element) => {
  const card = senseOf(element) ?? senseOf(current());
  if (card) command(card, idOf(card));
};

/** Runs a command on the chosen nouns, with their sense if they are in one. */
const onChosenNouns = (command) => () => {
  const stops = chosenNouns();
  if (!stops.length) return toast(page.chooseNouns);
  command(stops.map(nounOf), senseOf(stops[0]), stops);
};

const onNounsOfSense = (command) => onChosenNouns((nouns, card, stops) => {
  if (!card) return toast(page.chooseNouns);
  command({ sense: idOf(card), nouns }, stops);
  clearSelection();
});

function sensesOtherThan(card) {
  const choices = [...byId("targets").content.cloneNode(true).children];
  return choices.filter((choice) => choice.value !== card?.dataset.sense);
}

/** Nouns of a sense move; nouns from the table or the list of others are added. */
const placeNounsEdit = (nouns, card) => (to) =>
  card ? { action: "move_nouns", sense: idOf(card), nouns, to } : { action: "add_nouns", sense: to, nouns };

const mark = (good) => async (element) => {
  const line = lineOf(element);
  if (line?.dataset.word !== page.adjective) return;
  const { corpus, document, number, noun, text, good: before } = line.dataset;
  const wanted = before === String(good) ? null : good;
  line.dataset.good = wanted ?? "";
  if (!(await edit({ action: "mark", corpus, document, number, noun, text, good: wanted }))) line.dataset.good = before;
};

const followLink = (id) => async () => (await mayLeave()) && byId(id)?.click();

export const commands = {
  next: followLink("next"),
  previous: followLink("previous"),
  nextSense: () => stepSense(1),
  previousSense: () => stepSense(-1),
  table: focusFirst("#table [data-stop]"),
  otherNouns: focusFirst("#collocates [data-stop]"),
  history: focusFirst("#history button"),
  sentences: async () => (await findInLines("[data-stop]"))?.focus(),
  searchWeb: async () => (await findInLines("#web-search"))?.click(),
  help: () => byId("help-dialog").showModal(),
  cancel: (element) => element.closest("dialog").close(),

  accept: onSense((card, sense) => {
    edit({ action: "accept", sense });
    goToNextOpenSense(card);
  }),
  reject: onSense(async (card, sense) => {
    const focus = `[data-rule="${card.dataset.reason || "topic"}"]`;
    await openDialog("reject", { action: "reject", sense }, { subject: titleOf(card), focus });
    goToNextOpenSense(senseOf(stopNamed(`sense ${sense}`)));
  }),
  reopen: onSense((card, sense) => edit({ action: "reopen", sense })),
  describe: onSense((card, sense) => {
    const { gloss, nearSynonyms } = card.dataset;
    if (nearSynonyms === undefined) return; // a rejected or merged sense
    const values = { gloss, members: nearSynonyms };
    openDialog("describe", { action: "describe", sense }, { subject: titleOf(card), values });
  }),
  merge: onSense((card, sense) => {
    const choices = sensesOtherThan(card);
    if (!choices.length) return toast(page.noOtherSense);
    const onSaved = ({ to }) => stopNamed(`sense ${to}`)?.focus();
    openDialog("merge", { action: "merge", sense }, { subject: titleOf(card), choices, onSaved });
  }),
  addNouns: onSense((card, sense) => openDialog("nouns", { action: "add_nouns", sense }, { subject: titleOf(card) })),

  drop: onNounsOfSense((fields, [first]) => {
    edit({ action: first.matches(".dropped") ? "add_nouns" : "drop_nouns", ...fields });
    if (!first.matches(".dropped")) first.parentElement.querySelector(".current ~ [data-stop]:not(.dropped, .selected)")?.focus();
  }),
  split: onNounsOfSense((fields) => {
    openDialog("split", { action: "split", ...fields }, { subject: fields.nouns.join(", "), onSaved: toNewestSense });
  }),
  move: onChosenNouns(async (nouns, card) => {
    const choices = sensesOtherThan(card);
    if (!choices.length) return card ? commands.split() : commands.addSense(); // there is no other sense to move them to
    for (const choice of choices) choice.name = card ? "to" : "sense";
    await openDialog("move", placeNounsEdit(nouns, card)(), { subject: nouns.join(", "), choices });
    clearSelection();
  }),

  followRules: () => edit({ action: "follow_rules" }),
  rejectOpen() {
    if (!document.querySelector('[data-command="rejectOpen"]')) return toast(page.nothingOpen);
    openDialog("reject", { action: "reject_open" }, { subject: page.adjective, focus: '[data-rule="topic"]' });
  },
  setAside() {
    const ruling = { action: "rule", set_aside: true };
    if (byId("class")) edit({ ...ruling, word_class: byId("class").dataset.class });
    else openDialog("class", ruling, { subject: page.adjective });
  },
  keep: () => byId("class") && edit({ action: "rule", set_aside: false, word_class: byId("class").dataset.class }),
  addSense() {
    const nouns = senseOf(current()) ? "" : chosenNouns().map(nounOf).join(", ");
    openDialog("sense", { action: "add_sense" }, { values: { nouns }, onSaved: toNewestSense });
  },
  comment: () => openDialog("comment", { action: "comment" }),
  async undo(element) {
    const undone = await sendAndReport(() => {
      const step = element.dataset.step ?? byId("work").dataset.undoable;
      return step ? { undo: Number(step) } : { message: page.nothingToUndo };
    });
    if (undone) reloadLines(); // The undone edit may have marked a sentence.
  },

  counterExample(element) {
    const line = lineOf(element);
    const { word, phrase, corpus, document, number } = (line ?? current())?.dataset ?? {};
    const nearSynonym = word === page.adjective ? "" : word;
    const source = line && `${corpus}, ${document}, ${number}`;
    const values = { member: nearSynonym, noun: nounOf(line ?? current()), phrase, source };
    openDialog("counter", { action: "counter_example" }, { values, focus: nearSynonym && '[name="source"]' });
  },
  uphold: ({ dataset }) => edit({ action: "drop_nouns", sense: dataset.rival, nouns: [dataset.without] }),
  send: ({ dataset }) => edit(JSON.parse(dataset.edit)),
  good: mark(true),
  bad: mark(false),
  async context(element) {
    const line = lineOf(element);
    const panel = line.querySelector(".context");
    const { corpus, document, number, phrase } = line.dataset;
    if (!panel.textContent) await load(panel, urlOf("context", { corpus, document, number, phrase }));
    panel.hidden = !panel.hidden;
  },
};

/** A sense's number places the chosen nouns in it or, with none chosen, goes to it. */
export function toSense(sense) {
  const stops = chosenNouns();
  const card = senseOf(stops[0]);
  if (!stops.length || (card && idOf(card) === sense)) return stopNamed(`sense ${sense}`)?.focus();
  edit(placeNounsEdit(stops.map(nounOf), card)(sense));
  clearSelection();
}
