import { toast } from "../site/toast.js";

const button = document.getElementById("copy");

button.hidden = !navigator.clipboard; // there is none without HTTPS
button.addEventListener("click", async () => {
  await navigator.clipboard.writeText(document.querySelector(".secret").textContent);
  toast(button.dataset.done);
});
