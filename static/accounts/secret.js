import { toast } from "../site/toast.js";

// This page answers a POST. Reloading it, or coming back to it, would make another secret.
history.replaceState(null, "", document.getElementById("done").href);

const button = document.getElementById("copy");

button.hidden = !navigator.clipboard; // there is none without HTTPS
button.addEventListener("click", async () => {
  await navigator.clipboard.writeText(document.querySelector(".secret").textContent);
  toast(button.dataset.done);
});
