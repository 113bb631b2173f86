// The API, with each way of failing told apart.

export class Unreachable extends Error {}
export class SignedOut extends Error {}
export class Refused extends Error {}
export class Failed extends Error {}

const TIMEOUT_MS = 15000;
// These pass by themselves: the server is busy, or a proxy cannot reach it.
const PASSING_STATUSES = [408, 429, 502, 503, 504, 511];

export const root = new URL("..", new URL(document.getElementById("refusals").dataset.campaigns, location.href));
const campaign = document.getElementById("annotating")?.dataset.api;

async function call(method, path, body) {
  const response = await fetch(new URL(path, root), {
    method,
    body: body && JSON.stringify(body),
    headers: { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);
  if (!response || PASSING_STATUSES.includes(response.status)) throw new Unreachable();
  if (response.status === 204) return null;
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  if (response.ok) throw new Unreachable(); // a captive portal's page is no proof of anything
  if (response.status >= 500 || !reply?.detail) throw new Failed();
  if (response.status === 401 || reply.detail.startsWith("CSRF")) throw new SignedOut();
  throw new Refused(reply.detail);
}

export const current = () => call("POST", `${campaign}next/`);
export const ahead = () => call("POST", `${campaign}next/?ahead=1`);
export const assignment = (id) => call("GET", `assignments/${id}/`);
export const save = (id, { label, note, seconds, guidelines_version, replaces }) =>
  call("PUT", `assignments/${id}/answer/`, { label, note, seconds, guidelines_version, replaces });

/** The answer given before that turn or, without one, the latest. */
export async function previous(turn) {
  const before = turn === undefined ? "" : `&before_turn=${turn}`;
  const { results } = await call("GET", `${campaign}answers/?page_size=1${before}`);
  return results.length ? assignment(results[0].id) : null;
}
