// Redrawing only what an edit changes, since a hub's whole page is slow to parse, style and lay out.

/** The digests of the page's large parts. The server's reply leaves out those that still have them. */
export const digestsShown = () => [...document.querySelectorAll("[data-digest]")].map(({ dataset }) => dataset.digest);

const haveSameTag = (one, other) => one.cloneNode().isEqualNode(other.cloneNode());

/**
 * Makes the children of `shown` equal to those of `wanted`, which it uses up.
 * An element stays only if all its attributes do, so it never comes to stand for another sense or noun.
 * The content of a <template> is not compared, so one that can change needs a digest.
 */
function patchChildren(shown, wanted) {
  const [olds, news] = [[...shown.childNodes], [...wanted.childNodes]];
  if (olds.length !== news.length) return shown.replaceChildren(...news);
  olds.forEach((old, at) => {
    if (old.isEqualNode(news[at])) return;
    if (haveSameTag(old, news[at])) patchChildren(old, news[at]);
    else old.replaceWith(news[at]);
  });
}

/** Gives an element the data attributes and the content of `wanted`. */
export function patch(shown, wanted) {
  for (const gap of wanted.querySelectorAll("[data-shown]")) {
    gap.replaceWith(shown.querySelector(`[data-digest="${gap.dataset.shown}"]`).cloneNode(true));
  }
  Object.assign(shown.dataset, wanted.dataset);
  patchChildren(shown, wanted);
}
