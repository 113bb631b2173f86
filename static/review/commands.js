// What keys and buttons do. Each command gets the element that it was given on.

import { toast } from "../site/toast.js";
import { chosenNouns, clearSelection, current, leave, nounOf, senseOf, stepSense, stopNamed } from "./cursor.js";
import { ask } from "./dialogs.js";
import { inLines, load, reloadLines } from "./panels.js";
import { address, mayLeave, send } from "./server.js";

const desk = document.getElementById("desk").dataset;
const byId = (id) => document.getElementById(id);
const idOf = (card) => Number(card.dataset.sense);
const lineOf = (element) => element.closest('[data-stop="line"]');
const titleOf = (card) => card.dataset.title;
const focusFirst = (selector) => () => document.querySelector(selector)?.focus();

const toNewestSense = focusFirst(".sense:last-of-type [data-stop]");

async function tell(makeCommand) {
  const { saved, message } = await send(makeCommand);
  if (message) toast(message);
  return saved;
}

const edit = (fields) => tell(() => ({ edit: fields }));

/** A command for the sense that the element is in, or else the cursor. */
const onSense = (command) => (element) => {
  const card = senseOf(element) ?? senseOf(current());
  if (card) command(card, idOf(card));
};

/** A command for the chosen nouns, and their sense if they have one. */
const onNouns = (command) => () => {
  const stops = chosenNouns();
  if (!stops.length) return toast(desk.chooseNouns);
  command(stops.map(nounOf), senseOf(stops[0]), stops);
};

const inSense = (command) => onNouns((nouns, card, stops) => {
  if (!card) return toast(desk.chooseNouns);
  command({ sense: idOf(card), nouns }, stops);
  clearSelection();
});

function sensesOtherThan(card) {
  const choices = [...byId("targets").content.cloneNode(true).children];
  return choices.filter((choice) => choice.value !== card?.dataset.sense);
}

/** Nouns of a sense move; nouns from the table or the list of others are added. */
const placing = (nouns, card) => (to) =>
  card ? { action: "move_nouns", sense: idOf(card), nouns, to } : { action: "add_nouns", sense: to, nouns };

const mark = (good) => async (element) => {
  const line = lineOf(element);
  if (line?.dataset.member !== desk.adjective) return;
  const { corpus, document, number, noun, text, good: before } = line.dataset;
  const wanted = before === String(good) ? null : good;
  line.dataset.good = wanted ?? "";
  if (!(await edit({ action: "mark", corpus, document, number, noun, text, good: wanted }))) line.dataset.good = before;
};

const follow = (id) => async () => (await mayLeave()) && byId(id)?.click();

export const commands = {
  next: follow("next"),
  previous: follow("previous"),
  nextSense: () => stepSense(1),
  previousSense: () => stepSense(-1),
  table: focusFirst("#table [data-stop]"),
  otherNouns: focusFirst("#collocates [data-stop]"),
  history: focusFirst("#history button"),
  sentences: async () => (await inLines("[data-stop]"))?.focus(),
  searchWeb: async () => (await inLines("#web-search"))?.click(),
  help: () => byId("help-dialog").showModal(),
  cancel: (element) => element.closest("dialog").close(),

  accept: onSense((card, sense) => {
    edit({ action: "accept", sense });
    leave(card);
  }),
  reject: onSense(async (card, sense) => {
    const focus = `[data-rule="${card.dataset.reason || "topic"}"]`;
    await ask("reject", { action: "reject", sense }, { subject: titleOf(card), focus });
    leave(senseOf(stopNamed(`sense ${sense}`)));
  }),
  reopen: onSense((card, sense) => edit({ action: "reopen", sense })),
  describe: onSense((card, sense) => {
    const { gloss, members } = card.dataset;
    if (members !== undefined) ask("describe", { action: "describe", sense }, { subject: titleOf(card), values: { gloss, members } });
  }),
  merge: onSense((card, sense) => {
    const choices = sensesOtherThan(card);
    if (!choices.length) return toast(desk.noOtherSense);
    const onSaved = ({ to }) => stopNamed(`sense ${to}`)?.focus();
    ask("merge", { action: "merge", sense }, { subject: titleOf(card), choices, onSaved });
  }),
  addNouns: onSense((card, sense) => ask("nouns", { action: "add_nouns", sense }, { subject: titleOf(card) })),

  drop: inSense((fields, [first]) => {
    edit({ action: first.matches(".dropped") ? "add_nouns" : "drop_nouns", ...fields });
    if (!first.matches(".dropped")) first.parentElement.querySelector(".current ~ [data-stop]:not(.dropped, .selected)")?.focus();
  }),
  split: inSense((fields) => {
    ask("split", { action: "split", ...fields }, { subject: fields.nouns.join(", "), onSaved: toNewestSense });
  }),
  move: onNouns(async (nouns, card) => {
    const choices = sensesOtherThan(card);
    if (!choices.length) return card ? commands.split() : commands.addSense(); // nowhere but a new sense
    for (const choice of choices) choice.name = card ? "to" : "sense";
    await ask("move", placing(nouns, card)(), { subject: nouns.join(", "), choices });
    clearSelection();
  }),

  followRules: () => edit({ action: "follow_rules" }),
  rejectOpen() {
    if (!document.querySelector('[data-command="rejectOpen"]')) return toast(desk.nothingOpen);
    ask("reject", { action: "reject_open" }, { subject: desk.adjective, focus: '[data-rule="topic"]' });
  },
  setAside() {
    const ruling = { action: "rule", set_aside: true };
    if (byId("class")) edit({ ...ruling, word_class: byId("class").dataset.class });
    else ask("class", ruling, { subject: desk.adjective });
  },
  keep: () => byId("class") && edit({ action: "rule", set_aside: false, word_class: byId("class").dataset.class }),
  addSense() {
    const nouns = senseOf(current()) ? "" : chosenNouns().map(nounOf).join(", ");
    ask("sense", { action: "add_sense" }, { values: { nouns }, onSaved: toNewestSense });
  },
  comment: () => ask("comment", { action: "comment" }),
  async undo(element) {
    const undone = await tell(() => {
      const step = element.dataset.step ?? byId("work").dataset.undoable;
      return step ? { undo: Number(step) } : { message: desk.nothingToUndo };
    });
    if (undone) reloadLines(); // It may have been a sentence's mark.
  },

  counterExample(element) {
    const line = lineOf(element);
    const { member, phrase, corpus, document, number } = (line ?? current())?.dataset ?? {};
    const rival = member === desk.adjective ? "" : member;
    const source = line && `${corpus}, ${document}, ${number}`;
    const values = { member: rival, noun: nounOf(line ?? current()), phrase, source };
    ask("counter", { action: "counter_example" }, { values, focus: rival && '[name="source"]' });
  },
  uphold: ({ dataset }) => edit({ action: "drop_nouns", sense: dataset.rival, nouns: [dataset.without] }),
  send: ({ dataset }) => edit(JSON.parse(dataset.edit)),
  good: mark(true),
  bad: mark(false),
  async context(element) {
    const line = lineOf(element);
    const panel = line.querySelector(".context");
    const { corpus, document, number, phrase } = line.dataset;
    if (!panel.textContent) await load(panel, address("context", { corpus, document, number, phrase }));
    panel.hidden = !panel.hidden;
  },
};

/** A sense's number places the chosen nouns in it or, with none chosen, goes to it. */
export function toSense(sense) {
  const stops = chosenNouns();
  const card = senseOf(stops[0]);
  if (!stops.length || (card && idOf(card) === sense)) return stopNamed(`sense ${sense}`)?.focus();
  edit(placing(stops.map(nounOf), card)(sense));
  clearSelection();
}
