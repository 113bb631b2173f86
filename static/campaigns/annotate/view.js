// What the annotator sees. Text goes in as text, never as markup.

const $ = (id) => document.getElementById(id);
const root = $("annotating");
const sheet = root.querySelector(".sheet");

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function sentence({ text, start, end, preverb_start, preverb_end, before, after }) {
  const points = [...text]; // offsets count code points, as JavaScript's strings do not
  const span = (from, to) => points.slice(from, to).join("");
  const marks = [[start, end], ...(preverb_end ? [[preverb_start, preverb_end]] : [])];
  marks.sort(([one], [other]) => one - other);
  const paragraph = element("p", "");
  paragraph.append(
    element("span", `${before} `, "context"),
    span(0, marks[0][0]),
    ...marks.flatMap(([from, to], place) => [
      element("mark", span(from, to)),
      span(to, marks[place + 1]?.[0]),
    ]),
    element("span", ` ${after}`, "context"),
  );
  return paragraph;
}

function choiceButton({ label, text, key, definition, examples }) {
  const button = element("button", ` ${text}`);
  const hint = element("kbd", key);
  hint.ariaHidden = "true";
  button.prepend(hint);
  if (definition) button.append(" ", element("small", definition));
  if (examples) button.append(" ", element("i", examples));
  Object.assign(button.dataset, { label, key });
  button.ariaKeyShortcuts = key;
  return button;
}

/** Senses stand under the name of their coarse group, if they have one. */
function groupedButtons(choices) {
  return choices.flatMap((choice, place) => {
    const opensGroup = choice.group !== (choices[place - 1]?.group ?? "");
    const heading = choice.group ? element("h2", choice.group) : element("hr", "");
    return opensGroup ? [heading, choiceButton(choice)] : [choiceButton(choice)];
  });
}

/** Scroll the paragraph's box, and the page if need be, to the marked word. */
function revealTarget() {
  const box = $("usages");
  const mark = box.querySelector("mark");
  box.scrollTop = mark.offsetTop - box.clientHeight / 2;
  if (!areGuidelinesAbove()) mark.scrollIntoView({ block: "nearest" });
}

/** As on a phone, where they may be what the annotator is reading. */
function areGuidelinesAbove() {
  const { bottom } = $("guidelines").getBoundingClientRect();
  return bottom > 1 && bottom <= sheet.getBoundingClientRect().top;
}

function offerDocument(assignment) {
  const { dataset } = $("open-document");
  $("open-document").hidden = !(assignment && dataset.address);
  dataset.document = dataset.address?.replace(/0(?=\/document\/$)/, assignment?.id);
}

let shownChoices;

function showChoices(choices, chosen, isFinal) {
  // Unchanged buttons stay, and so does the focus of someone who uses a screen reader.
  if (JSON.stringify(choices) !== shownChoices) {
    shownChoices = JSON.stringify(choices);
    $("choices").replaceChildren(...groupedButtons(choices.filter((c) => !c.abstains)));
    $("abstentions").replaceChildren(...choices.filter((c) => c.abstains).map(choiceButton));
  }
  for (const button of root.querySelectorAll("[data-label]")) {
    button.ariaPressed = button.dataset.label === chosen;
    button.disabled = isFinal;
  }
}

function showFeedback(feedback) {
  $("feedback").hidden = false;
  $("feedback").className = `notice ${feedback.correct ? "success" : "warning"}`;
  for (const verdict of root.querySelectorAll("[data-verdict]")) {
    verdict.hidden = verdict.dataset.verdict !== String(feedback.correct);
  }
  $("expected").textContent = feedback.expected;
  $("explanation").textContent = feedback.explanation;
  if (!isTyping()) $("onward").focus(); // so that Enter and the space bar go on too
}

/** A note that was typed beside an older answer joins the stored one, and does not replace it. */
function noteOf({ note }, draft) {
  if (!draft || draft.note === draft.replaces?.note) return note;
  if (note === draft.replaces?.note || note === draft.note) return draft.note;
  return `${note}\n${draft.note}`.trim();
}

/** Show an assignment, with its draft if there is one, or say that none is left. */
export function show(assignment, draft) {
  $("item").hidden = !assignment;
  $("done").hidden = Boolean(assignment);
  for (const id of ["toggle-context", "add-note", "onward"]) $(id).hidden = !assignment;
  offerDocument(assignment);
  isOnNewItem = Boolean(assignment && !assignment.label);
  showProgress();
  if (assignment) {
    $("item").dataset.id = assignment.id;
    $("lemma").textContent = assignment.lemma;
    $("training").hidden = !assignment.training;
    $("earlier").hidden = !assignment.label || assignment.training;
    $("usages").replaceChildren(...assignment.usages.map(sentence));
    $("unrelated").hidden = !assignment.usages.some((usage) => usage.context_may_be_unrelated);
    $("note").value = noteOf(assignment, assignment.final ? null : draft);
    $("note").hidden = !$("note").value;
    $("new-guidelines").hidden = assignment.guidelines_version <= guidelinesVersion;
    $("feedback").hidden = true;
    update(assignment, draft);
  }
  if (sheet.getBoundingClientRect().top < 0) sheet.scrollIntoView();
  if (assignment) revealTarget();
}

/** Change all but the sentences and the note, which may be half written. */
export function update({ choices, label, final, feedback }, draft) {
  showChoices(choices, (!draft?.refusal && draft?.label) || label, Boolean(final));
  $("note").readOnly = $("add-note").hidden = Boolean(final);
  $("onward").hidden = !label;
  $("final").hidden = !final || Boolean(feedback);
  $("final").textContent = final;
  if (feedback && $("feedback").hidden) showFeedback(feedback);
}

export const guidelinesVersion = Number(root.dataset.guidelinesVersion);
export const hasChangingChoices = "changingChoices" in root.dataset;
export const note = () => $("note").value.trim();
export const isTyping = () => document.activeElement === $("note");

export function showSaveState(state) {
  $("save").dataset.state = state;
  $("save").textContent = $("save").dataset[state] ?? "";
}

/** Show one notice, or none. */
export function notify(name, text) {
  for (const notice of root.querySelectorAll("[data-notice]")) {
    notice.hidden = notice.dataset.notice !== name;
    if (!notice.hidden && text) notice.textContent = text;
  }
}

let answered = Number(root.dataset.answered);
let isOnNewItem = false;
const total = answered + Number(root.dataset.available);

/** The total is an estimate: checks come by chance, and colleagues may take some of the items. */
function showProgress() {
  const left = $("done").hidden ? Math.max(total - answered, Number(isOnNewItem)) : 0;
  $("answered").textContent = answered;
  $("left").textContent = left;
  $("left").parentNode.hidden = !left;
  $("own-progress").value = answered / Math.max(answered + left, 1);
}

export function countAnswer() {
  answered += 1;
  showProgress();
}

function toggleGuidelines(open = $("guidelines").hidden) {
  $("guidelines").hidden = !open;
  $("toggle-guidelines").ariaExpanded = open;
  scrollTo(0, 0); // on a phone they stand above the item
}

$("toggle-guidelines").addEventListener("click", () => toggleGuidelines());
$("close-guidelines").addEventListener("click", () => toggleGuidelines(false));
$("toggle-context").addEventListener("click", () => {
  $("toggle-context").ariaPressed = root.classList.toggle("with-context");
  revealTarget();
});
$("add-note").addEventListener("click", () => {
  $("note").hidden = false;
  $("note").focus();
});
$("note").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  $("note").blur();
});
// A held Enter or space would press the focused answer again and again.
$("item").addEventListener("keydown", (event) => {
  if (event.repeat && event.target.matches("button")) event.preventDefault();
});

// A clicked button gives the focus up, or the space bar would press it for the next item.
root.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  if (button && detail && button.id !== "add-note") document.activeElement.blur();
});

history.scrollRestoration = "manual";
toggleGuidelines("unreadGuidelines" in root.dataset);
showProgress();
