// The HTTP side of the server. The site may live at a sub-path, so every URL starts with `root`.

import { recordTraffic } from "./traffic.js";

export const root = document.documentElement.dataset.root;

export const OFFLINE = {
  ok: false,
  error: "offline",
  message: "The game server can’t be reached. Check your connection, and try again.",
};

const PATIENCE_MS = 15000;

export function roomUrl(code) {
  return `${root}/r/${encodeURIComponent(code)}`;
}

/** GET a path under /api, or POST `body` to it. Resolves to null if the server is out of reach. */
export function fetchApi(path, { body, token } = {}) {
  return fetch(`${root}/api/${path}`, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
}

export async function replyIn(response) {
  return (await response?.json().catch(() => null)) ?? OFFLINE;
}

/** Always resolves to a reply: `{ok: true, …}` or `{ok: false, error, message}`. */
export async function api(path, options = {}) {
  const name = `${options.body ? "POST" : "GET"} /api/${path}`;
  recordTraffic("command", name, options.body ?? {});
  const reply = await replyIn(await fetchApi(path, options));
  recordTraffic("reply", name, reply);
  return reply;
}
