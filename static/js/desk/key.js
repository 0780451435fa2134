// The key of this browser's desk, and the requests that bear it. A desk is made when first needed.

import { api } from "../api.js";
import { createRoom } from "../new-room.js";
import { secretValue } from "../seats.js";

const remembered = secretValue("desk");
// A browser may refuse to store it, and the desk must then last at least as long as the page.
let unstored = null;
let making = null;

export function deskKey() {
  return remembered.get() ?? unstored;
}

export function useDesk(key) {
  remembered.set(key);
  unstored = remembered.get() === key ? null : key;
}

export function forgetDesk() {
  useDesk(null);
}

/** A request under /api/desk. A key that the server no longer knows is forgotten. */
export async function deskApi(path = "", options = {}) {
  const token = deskKey();
  if (!token) return { ok: false, error: "bad_token" };
  const reply = await api(`desk${path}`, { ...options, token });
  // Another tab may have replaced the key while this request was on its way.
  if (reply.error === "bad_token" && token === deskKey()) forgetDesk();
  return reply;
}

/** Resolves to `{ok, key}`, or to a refusal, which is `cancelled` if a password was not given. */
export async function ensureDesk() {
  const reply = await deskApi();
  if (reply.ok) return { ok: true, key: deskKey() };
  if (reply.error !== "bad_token") return reply;
  making ??= makeDesk().finally(() => {
    making = null;
  });
  return making;
}

/** Create a room that belongs to the desk. */
export async function createOnDesk(body) {
  const desk = await ensureDesk();
  return desk.ok ? createRoom({ ...body, desk: desk.key }) : desk;
}

async function makeDesk() {
  const ask = (body) => api("desks", { body });
  let reply = await ask({});
  if (reply.field === "password") {
    const { askForPassword } = await import("./password.js");
    reply = await askForPassword((password) => ask({ password }));
  }
  if (!reply.ok) return reply;
  // Of two tabs that each made a desk, the first one's stands: it may hold something already.
  if (!deskKey()) useDesk(reply.key);
  return { ok: true, key: deskKey() };
}
