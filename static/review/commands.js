// What keys and buttons do. Each command takes the button or the focused element.

import { toast } from "../site/toast.js";
import { chosenStops, clearSelection, current, firstSense, goToNextOpenSense, isClass, lemmaOf, nounOf, nounsOf, senseOf, stepSense, stopNamed } from "./cursor.js";
import { openDialog } from "./dialogs.js";
import { drawGraph, findInLines, load, showMarks } from "./panels.js";
import { mayLeave, send, urlOf } from "./server.js";

const page = document.getElementById("review").dataset;
const byId = (id) => document.getElementById(id);
const idOf = (card) => Number(card.dataset.sense);
const lineOf = (element) => element.closest('[data-stop="line"]');
const titleOf = (card) => card.dataset.title;
const wordClass = () => byId("word-class")?.dataset.wordClass;
const buttonOf = (noun) => document.querySelector(`:is(#senses, #unsorted, #collocates) [data-noun="${CSS.escape(noun)}"]`);
const listed = (nouns) => nouns.map((noun) => (buttonOf(noun) ? lemmaOf(buttonOf(noun)) : noun)).join(", ");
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

/**
 * Sends an edit of the chosen class or nouns. They are looked up when the edit's turn comes,
 * so that keys can be typed ahead of the page.
 */
function editChosen(makeEdit) {
  const chosen = chosenStops();
  if (!chosen.length) return toast(page.chooseNouns);
  clearSelection();
  sendAndReport(() => {
    const stops = chosen.map((stop) => (stop.isConnected ? stop : stopNamed(stop.dataset.stop) ?? stop));
    const edit = makeEdit(stops.flatMap(nounsOf), stops);
    return edit ? { edit } : { message: page.notSorted };
  });
}

const sortInto = (to) => editChosen((nouns) => ({ action: "sort", nouns, to }));
const chosenNouns = () => chosenStops().flatMap(nounsOf);

/** A class goes back to the unsorted ones. A straggler is dropped, so that it stays out of its class. */
function takeOut(nouns, stops) {
  const [card, ...others] = new Set(stops.map(senseOf));
  if (isClass(stops[0]) || others.length) return { action: "sort", nouns, to: null };
  return card && { action: "drop_nouns", sense: idOf(card), nouns };
}

/** A class that is a sense by itself has had its new sense, so a repeated press makes no other. */
function toNewSense(nouns, [stop]) {
  const card = senseOf(stop);
  const isAlone = card?.querySelectorAll("[data-noun]:not(.dropped)").length === nouns.length && !stop.matches(".dropped");
  return { action: "sort", nouns, to: isAlone ? idOf(card) : Number(byId("work").dataset.newSense) };
}

function showEvidence(isShown) {
  byId("review").classList.toggle("with-evidence", isShown);
  drawGraph();
}

const focusEvidence = (selector) => () => {
  showEvidence(true);
  focusFirst(selector)();
};

function sensesOtherThan(card) {
  const choices = [...byId("targets").content.cloneNode(true).children];
  return choices.filter((choice) => choice.value !== card?.dataset.sense);
}

const mark = (good) => async (element) => {
  const line = lineOf(element);
  if (line?.dataset.word !== page.adjective) return;
  const { corpus, document, number, noun, text, good: before } = line.dataset;
  const wanted = before === String(good) ? null : good;
  line.dataset.good = wanted ?? "";
  if (!(await edit({ action: "mark", corpus, document, number, noun, text, good: wanted }))) showMarks();
};

const followLink = (id) => async () => (await mayLeave()) && byId(id)?.click();

export const commands = {
  next: followLink("next"),
  previous: followLink("previous"),
  nextSense: () => stepSense(1),
  previousSense: () => stepSense(-1),
  evidence() {
    if (!byId("review").matches(".with-evidence")) return commands.table();
    if (current()?.closest(".on-demand")) firstSense()?.focus();
    showEvidence(false);
  },
  table: focusEvidence("#table [data-stop]"),
  otherNouns: focusEvidence("#collocates [data-stop]"),
  history: focusFirst("#history button"),
  spellings() {
    byId("spellings").open = true;
    focusFirst("#spellings summary")();
  },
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
    if (!card.matches(".sense")) return; // a rejected or merged sense
    const stored = () => {
      const { gloss, nearSynonyms } = (document.querySelector(`.sense[data-sense="${sense}"]`) ?? card).dataset;
      return { gloss, members: nearSynonyms };
    };
    openDialog("describe", { action: "describe", sense }, { subject: titleOf(card), stored });
  }),
  merge: onSense((card, sense) => {
    const choices = sensesOtherThan(card);
    if (!choices.length) return toast(page.noOtherSense);
    const onSaved = ({ to }) => stopNamed(`sense ${to}`)?.focus();
    openDialog("merge", { action: "merge", sense }, { subject: titleOf(card), choices, onSaved });
  }),
  addNouns: onSense((card, sense) => openDialog("nouns", { action: "add_nouns", sense }, { subject: titleOf(card) })),

  sort: ({ dataset }) => (dataset.to ? sortInto(Number(dataset.to)) : editChosen(toNewSense)),
  unsort: () => sortInto(null),
  takeOut: () => editChosen(takeOut),
  split() {
    const [card, nouns] = [senseOf(chosenStops()[0]), chosenNouns()];
    if (!card) return toast(nouns.length ? page.notSorted : page.chooseNouns);
    clearSelection();
    openDialog("split", { action: "split", sense: idOf(card), nouns }, { subject: listed(nouns), onSaved: toNewestSense });
  },
  async move() {
    const [choices, nouns] = [sensesOtherThan(), chosenNouns()];
    if (!choices.length) return editChosen(toNewSense);
    await openDialog("move", { action: "sort", nouns }, { subject: listed(nouns), choices });
    clearSelection();
  },

  async acceptAll() {
    if (!(await mayLeave())) return;
    if (byId("work").dataset.settled) byId("next").click();
    else if (byId("suggestion")) byId("suggestion-dialog").showModal(); // It could mean either set of senses.
    else commands.acceptPresentSenses();
  },
  acceptPresentSenses: async () => (await edit({ action: "accept_all" })) && byId("next").click(),
  async takeSuggestion() {
    const taken = await sendAndReport(() => {
      const edit = byId("suggestion")?.dataset.edit;
      return edit ? { edit: JSON.parse(edit) } : { message: page.noSuggestion };
    });
    if (taken) firstSense()?.focus();
  },
  followRules: () => edit({ action: "follow_rules" }),
  rejectOpen() {
    if (!document.querySelector('[data-command="rejectOpen"]')) return toast(page.nothingOpen);
    openDialog("reject", { action: "reject_open" }, { subject: page.adjective, focus: '[data-rule="topic"]' });
  },
  setAside() {
    const ruling = { action: "rule", set_aside: true };
    if (wordClass()) edit({ ...ruling, word_class: wordClass() });
    else openDialog("word-class", ruling, { subject: page.adjective });
  },
  keep: () => wordClass() && edit({ action: "rule", set_aside: false, word_class: wordClass() }),
  addSense() {
    const nouns = senseOf(current()) ? "" : chosenNouns().join(", ");
    openDialog("sense", { action: "add_sense" }, { values: { nouns }, onSaved: toNewestSense });
  },
  comment: () => openDialog("comment", { action: "comment" }),
  undo: (element) => sendAndReport(() => {
    const step = element.dataset.step ?? byId("work").dataset.undoable;
    return step ? { undo: Number(step) } : { message: page.nothingToUndo };
  }),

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

/** A sense's number sends the chosen class or nouns to it or, with none chosen, goes to it. */
export function toSense(sense) {
  if (chosenStops().length) sortInto(sense);
  else stopNamed(`sense ${sense}`)?.focus();
}
