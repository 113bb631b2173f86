// The API, with each way of failing told apart.

export class Unreachable extends Error {}
export class SignedOut extends Error {}
export class Refused extends Error {}

const TIMEOUT_MS = 15000;
const campaignUrl = new URL(document.getElementById("annotating").dataset.api, location.href);

async function call(method, path, body) {
  let response, reply;
  try {
    response = await fetch(new URL(path, campaignUrl), {
      method,
      body: body && JSON.stringify(body),
      headers: { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // A proxy's or a captive portal's page is no JSON, and so no proof of anything.
    reply = response.status === 204 ? null : await response.json();
  } catch {
    throw new Unreachable();
  }
  if (response.ok) return reply;
  if (response.status >= 500) throw new Unreachable();
  if (response.status === 401 || reply.detail?.startsWith("CSRF")) throw new SignedOut();
  throw new Refused(reply.detail ?? Object.values(reply).join(" "));
}

export const current = () => call("POST", "next/");
export const ahead = () => call("POST", "next/?ahead=1");
export const assignment = (id) => call("GET", `../../assignments/${id}/`);
export const save = (id, answer) => call("PUT", `../../assignments/${id}/answer/`, answer);

/** The answer given before that turn or, without one, the latest. */
export async function previous(turn) {
  const before = turn === undefined ? "" : `&before_turn=${turn}`;
  const { results } = await call("GET", `answers/?page_size=1${before}`);
  return results.length ? assignment(results[0].id) : null;
}
