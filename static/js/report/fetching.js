// Fetching what only an instructor may read. None of it goes to the payload panel, which may be on
// a projector, and the token goes in a header, so a plain link won't do.

import { fetchApi, replyIn, root } from "../api.js";

const KEEP_URL_MS = 60000;
const WAIT_PER_MS_TAKEN = 10;

export async function fetchPrivate(path, token) {
  return replyIn(await fetchApi(path, { token }));
}

/** A file may be large and the network slow, so unlike other requests this has no time limit. */
function transfer(path, token, options) {
  const headers = { Authorization: `Bearer ${token}` };
  return fetch(`${root}/api/${path}`, { ...options, headers }).catch(() => null);
}

/** Resolves to `{ok, file}`, or to a refusal. */
export async function fetchFile(path, token) {
  const response = await transfer(path, token);
  const file = response?.ok && (await response.blob().catch(() => null));
  return file ? { ok: true, file } : replyIn(response);
}

export async function sendFile(path, token, file) {
  return replyIn(await transfer(path, token, { method: "POST", body: file }));
}

export async function download(path, token, name) {
  const reply = await fetchFile(path, token);
  if (reply.ok) {
    const href = URL.createObjectURL(reply.file);
    $("<a>", { href, download: name })[0].click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
  }
  return reply;
}

/** Run `load` again and again, whenever `isLive()`. The longer it takes, the longer the wait. */
export function keepFresh(everyMs, isLive, load) {
  async function refresh() {
    const began = performance.now();
    try {
      if (isLive() && !document.hidden) await load();
    } finally {
      const taken = Math.min(performance.now() - began, everyMs);
      setTimeout(refresh, Math.max(everyMs, taken * WAIT_PER_MS_TAKEN));
    }
  }
  setTimeout(refresh, everyMs);
}
