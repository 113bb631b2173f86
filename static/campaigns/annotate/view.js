// What the annotator sees. Text goes in as text, never as markup.

const $ = (id) => document.getElementById(id);
const root = $("annotating");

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

/** Where a paragraph has to scroll, it does so to the marked word. */
function centreTarget() {
  const box = $("usages");
  box.scrollTop = box.querySelector("mark").offsetTop - box.clientHeight / 2;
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

/** Change the buttons alone, so that a half-written note stays. */
export function updateChoices({ choices, feedback }) {
  const chosen = root.querySelector("[data-label][aria-pressed=true]")?.dataset.label;
  showChoices(choices, chosen, Boolean(feedback));
}

function showFeedback(feedback) {
  $("feedback").hidden = !feedback;
  if (!feedback) return;
  $("feedback").className = `notice ${feedback.correct ? "success" : "warning"}`;
  for (const verdict of root.querySelectorAll("[data-verdict]")) {
    verdict.hidden = verdict.dataset.verdict !== String(feedback.correct);
  }
  $("expected").textContent = feedback.expected;
  $("explanation").textContent = feedback.explanation;
  $("onward").focus(); // so that Enter and the space bar go on too
}

/** Show an assignment, with an unsaved answer if there is one, or say that none is left. */
export function show(assignment, unsaved) {
  $("item").hidden = !assignment;
  $("done").hidden = Boolean(assignment);
  $("toggle-context").hidden = !assignment;
  $("add-note").hidden = !assignment || Boolean(assignment.feedback);
  $("onward").hidden = !assignment?.label;
  showLeft();
  offerDocument(assignment);
  if (!assignment) return;

  const { label, note } = unsaved ?? assignment;
  $("item").dataset.id = assignment.id;
  $("lemma").textContent = assignment.lemma;
  $("training").hidden = !assignment.training;
  $("earlier").hidden = !assignment.label || assignment.training;
  $("usages").replaceChildren(...assignment.usages.map(sentence));
  centreTarget();
  showChoices(assignment.choices, label, Boolean(assignment.feedback));
  showFeedback(assignment.feedback);
  $("note").value = note;
  $("note").hidden = !note;
  $("new-guidelines").hidden = assignment.guidelines_version <= guidelinesVersion;
}

export const guidelinesVersion = Number(root.dataset.guidelinesVersion);
export const hasChangingChoices = "changingChoices" in root.dataset;
export const note = () => $("note").value.trim();

export function showSaveState(state) {
  $("save").dataset.state = state;
  $("save").textContent = $("save").dataset[state];
}

/** Show one notice, or none. */
export function notify(name, text) {
  for (const notice of root.querySelectorAll("[data-notice]")) {
    notice.hidden = notice.dataset.notice !== name;
    if (!notice.hidden && text) notice.textContent = text;
  }
}

let answered = Number(root.dataset.answered);
const total = answered + Number(root.dataset.available);

/** An estimate: exercises and checks come on top, and colleagues may take some of the items. */
function showLeft() {
  $("left").textContent = total - answered;
  $("left").parentNode.hidden = $("item").hidden || answered >= total;
}

export function countAnswers(more) {
  answered += more;
  $("answered").textContent = answered;
  showLeft();
  $("own-progress").value = answered / Math.max(total, 1);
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

toggleGuidelines(answered === 0);
countAnswers(0);
