// The key of this browser's desk, and the requests that bear it. A desk is made when first needed.

import { api } from "../api.js";
import { createRoom } from "../new-room.js";
import { forgetHostSeats, isSharedComputer, secretValue } from "../seats.js";

const remembered = secretValue("desk");
/** `{key, locks}`, once the server has said that this key is the browser's own. */
const exchanged = secretValue("desk-browser");
// A browser may refuse to store it, and the desk must then last at least as long as the page.
let unstored = null;
let making = null;
let recalling = null;

/** @type {{desk: string, has_password: boolean} | null} while the browser's desk has locked itself */
export let lock = null;

export function deskKey() {
  return remembered.get() ?? unstored;
}

function store(key, locks) {
  remembered.set(key);
  exchanged.set(key && { key, locks });
  unstored = remembered.get() === key ? null : key;
}

/** Whether the desk will lock here when it is left alone. */
export function locksWhenIdle() {
  return exchanged.get()?.locks ?? false;
}

/** Take up the desk of a key, or say something new of this browser. It gets a key of its own. */
export async function useDesk(token, wishes = {}) {
  const body = { is_shared: isSharedComputer(), ...wishes };
  const reply = await api("desk/browser", { body, token });
  if (reply.ok) {
    store(reply.key, reply.locks);
    lock = null;
  }
  return reply;
}

/** The server withdraws this browser's key, and takes its cookie back. */
export async function forgetDesk() {
  const reply = await api("desk/browser", { method: "DELETE", token: deskKey() });
  if (reply.ok) store(null);
  return reply;
}

/** Ask for the key in the cookie, which outlasts the browser's clearing of its storage. */
export async function recallDesk(password) {
  const reply = await api("desk/browser/recall", { body: { password } });
  if (!reply.ok) return reply;
  lock = reply.locked ?? null;
  if (lock) forgetHostSeats();
  if (reply.key && !deskKey()) store(reply.key, reply.locks);
  return reply;
}

function settleKey() {
  const key = deskKey();
  if (!key) return recallDesk();
  if (key === exchanged.get()?.key) return useDesk(key); // which renews the cookie
  // An earlier release kept the link itself, for good unless the computer was marked as shared.
  return key === unstored ? null : useDesk(key, { is_own: !isSharedComputer() });
}

/** Resolves once `deskKey()` is as good as it will get on this page. */
export function keyIsSettled() {
  recalling ??= Promise.resolve(settleKey());
  return recalling;
}

/** A request under /api/desk. A key that the server no longer takes is forgotten. */
export async function deskApi(path = "", options = {}) {
  await keyIsSettled();
  const token = deskKey();
  if (!token) return { ok: false, error: "bad_token" };
  const reply = await api(`desk${path}`, { ...options, token });
  // Another tab may have replaced the key while this request was on its way.
  if (reply.error === "bad_token" && token === deskKey()) {
    store(null);
    if (reply.field === "locked") await recallDesk();
  }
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

/** Resolves to the reply of `send(fields)`, with the teachers' password if the server wants it. */
export async function withPassword(send) {
  const reply = await send({});
  if (reply.field !== "password") return reply;
  const { askForPassword } = await import("./password.js");
  return askForPassword((password) => send({ password }));
}

async function makeDesk() {
  let reply = await withPassword((body) => api("desks", { body }));
  if (!reply.ok) return reply;
  // Of two tabs that each made a desk, the first one's stands: it may hold something already.
  if (!deskKey()) reply = await useDesk(reply.key, { spends_link: true });
  if (!reply.ok) return reply;
  return { ok: true, key: deskKey() };
}
