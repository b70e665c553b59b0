// Carries questions to `rulesolve serve`. The static site has site/connection.js in its place.

import { Outage } from "./refusal.js";
import { read, write } from "./stores.js";

const KEY = "rulesolve.secret";

// Unlike a cookie, the store belongs to this port alone. Once the secret is there, the address can be shown or copied.
const given = new URLSearchParams(location.search).get("secret");
const isInAddressOnly = given !== null && !write("localStorage", KEY, given);
if (given !== null && !isInAddressOnly)
  history.replaceState(history.state, "", location.pathname + location.hash);

/** It is read each time, since another tab may have brought that of a later run. */
const secret = () => encodeURIComponent((isInAddressOnly ? given : read("localStorage", KEY)) ?? "");

/**
 * @param {unknown} error
 * @returns {never}
 */
function lostServer(error) {
  throw error instanceof TypeError ? new Outage("The server does not answer. Is it still running?") : error;
}

/** @type {import("./engine.js").Connection} */
export async function* converse(route, body, signal) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${secret()}` };
  const request = { method: "POST", headers, body, signal };
  const response = await fetch(`/api/${route}`, request).catch(lostServer);
  if (!response.ok || !response.body) throw new Outage(`The server says: ${await response.text()}`, false);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ""; ;) {
    const { value } = await reader.read().catch(lostServer);
    if (value === undefined) throw new Outage("The server stopped before it answered.");
    const lines = value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}
