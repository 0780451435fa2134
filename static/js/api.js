// The HTTP side of the server. The site may live at a sub-path, so every URL starts with `root`.

import { t } from "./i18n.js";
import { recordTraffic } from "./traffic.js";

export const root = document.documentElement.dataset.root;

export const OFFLINE = {
  ok: false,
  error: "offline",
  message: t("The game server can’t be reached. Check your connection, and try again."),
};

const PATIENCE_MS = 15000;

/** What a join link carries, to get past the guard against guessing codes. */
export const linkKey = document.querySelector("main").dataset.joinKey;

export function keyQuery(key) {
  return key ? `?k=${encodeURIComponent(key)}` : "";
}

export function roomUrl(code, key) {
  return `${root}/r/${encodeURIComponent(code)}${keyQuery(key)}`;
}

/** GET a path under /api, or POST `body` to it. Resolves to null if the server is out of reach. */
export function fetchApi(path, { body, token, method = body ? "POST" : "GET", keepalive } = {}) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  return fetch(`${root}/api/${path}`, {
    method,
    keepalive,
    body: body && JSON.stringify(body),
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    signal: patience.signal,
  }).catch(() => null);
}

export async function replyIn(response) {
  return (await response?.json().catch(() => null)) ?? OFFLINE;
}

/** Always resolves to a reply: `{ok: true, …}` or `{ok: false, error, message}`. */
export async function api(path, options = {}) {
  const name = `${options.method ?? (options.body ? "POST" : "GET")} /api/${path}`;
  recordTraffic("command", name, options.body ?? {});
  const reply = await replyIn(await fetchApi(path, options));
  recordTraffic("reply", name, reply);
  return reply;
}
