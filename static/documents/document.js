// The whole document of a usage, in a dialog that opens at the usage.

const dialog = document.getElementById("document");
const text = dialog.querySelector(".text");

document.addEventListener("click", async ({ target }) => {
  const address = target.closest("[data-document]")?.dataset.document;
  if (!address) return;
  text.replaceChildren();
  await htmx.ajax("GET", address, text);
  if (!text.children.length) return; // a toast says why
  dialog.showModal();
  text.focus();
  showPlace();
});

function showPlace() {
  text.scrollTop = 0;
  text.querySelector("#usage")?.scrollIntoView({ block: "center" });
}

dialog.addEventListener("htmx:afterSettle", showPlace);
