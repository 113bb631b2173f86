// On the pages that an annotator comes back to: send the answers that an earlier page could not.

import * as drafts from "./drafts.js";

async function resend() {
  const results = await Promise.allSettled(drafts.unsentIds().map(drafts.send));
  if (results.some(({ status }) => status === "fulfilled")) location.reload(); // for the counts
  document.getElementById("still-unsent").hidden = !drafts.unsentIds().length;
}

window.addEventListener("online", resend);
resend();
