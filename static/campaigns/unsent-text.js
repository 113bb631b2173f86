// A reason or a comment is kept until the item's page shows it as stored. So it outlives a look at
// another item, and a sending that failed, as when the login had expired.

const box = document.querySelector("textarea[data-keep]");
const key = `unsent ${box.dataset.keep} ${location.pathname}`;
const storedTexts = JSON.parse(document.getElementById("stored-texts").textContent);
const unspaced = (text) => text.replace(/\s/g, "");

const kept = sessionStorage.getItem(key)?.trim();
if (kept && !storedTexts.map(unspaced).includes(unspaced(kept))) {
  box.value ||= kept;
  document.getElementById("unsent").hidden = false;
}
box.addEventListener("input", () => sessionStorage.setItem(key, box.value));
