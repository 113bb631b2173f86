// The queue by keyboard: j and k or the arrows go through the adjectives, and Enter opens one.

import { shortcutOf } from "../site/keys.js";
import "./double-enter.js";
import "./fresh.js";

const STEPS = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };

document.addEventListener("keydown", (event) => {
  const leavesSearch = event.key === "ArrowDown" && event.target.type === "search";
  const step = leavesSearch ? 1 : STEPS[shortcutOf(event)];
  if (!step) return;
  const links = [...document.querySelectorAll(".queue th a")];
  links[links.indexOf(document.activeElement) + step]?.focus();
  event.preventDefault();
});
