// The corpora follow the inventories that are ticked. Other ticks stay as the user set them.

const corporaOf = JSON.parse(document.getElementById("corpora-of").textContent);
const boxes = (name) => [...document.querySelectorAll(`input[name="${name}"]`)];

for (const inventory of boxes("inventory")) {
  inventory.addEventListener("change", () => {
    const ticked = boxes("inventory").filter((box) => box.checked);
    const wanted = ticked.flatMap((box) => corporaOf[box.value]);
    for (const corpus of boxes("corpora")) {
      if (corporaOf[inventory.value].includes(corpus.value)) corpus.checked = wanted.includes(corpus.value);
    }
  });
}
