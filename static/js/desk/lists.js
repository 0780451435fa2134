// The word lists on the desk. Each function resolves to the server's reply.

import { t } from "../i18n.js";
import { deskApi, deskKey, ensureDesk } from "./key.js";

// Before there were desks, each list was kept in the browser under this and its name.
const BROWSER_PREFIX = "wordroom.list.";
const LONGEST_TITLE = 100;

let moving = null;

/** `{ok, lists}`. It makes no desk, unless there are lists in the browser to move into one. */
export async function listLists() {
  await moveBrowserLists();
  const reply = await deskApi();
  return reply.error === "bad_token" ? { ok: true, lists: [] } : reply;
}

export function getList(id) {
  return deskApi(`/lists/${id}`);
}

export function newListId() {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * With an `id`, send the `revision` that was loaded: a later one is then a `conflict`.
 * With a `newId`, a second try saves over whatever a first one left under it.
 */
export async function saveList({ id, revision, newId, ...body }) {
  if (id) return deskApi(`/lists/${id}`, { method: "PUT", body: { ...body, revision } });
  const desk = await ensureDesk();
  const reply = desk.ok ? await deskApi("/lists", { body: { ...body, id: newId } }) : desk;
  return reply.existed ? saveList({ ...body, id: reply.id, revision: reply.revision }) : reply;
}

/** The reply has `undo()`, which brings the list back with its progress and its share link. */
export async function deleteList(id) {
  const reply = await deskApi(`/lists/${id}`, { method: "DELETE" });
  return { ...reply, undo: () => deskApi(`/lists/${id}/restore`, { body: reply.list }) };
}

/** Resolves to the lists that are still in the browser, each `{title, words, refusal, remove}`. */
export function moveBrowserLists() {
  moving ??= moveEach(browserLists()).finally(() => {
    moving = null;
  });
  return moving;
}

async function moveEach(lists) {
  if (lists.length === 0) return [];
  const desk = await ensureDesk();
  const left = [];
  for (const { key, title, words } of lists) {
    const remove = () => localStorage.removeItem(key);
    // With `once`, neither a second tab nor a lost reply can add a list twice.
    const reply = desk.ok ? await deskApi("/lists", { body: { title, words, once: true } }) : desk;
    if (reply.ok && deskKey() === desk.key) remove();
    else left.push({ title, words, refusal: reply, remove });
  }
  return left;
}

function browserLists() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(BROWSER_PREFIX));
    return keys.sort().map(browserList).filter(Boolean);
  } catch {
    return [];
  }
}

function browserList(key) {
  try {
    const words = JSON.parse(localStorage.getItem(key));
    const title = key.slice(BROWSER_PREFIX.length).trim().slice(0, LONGEST_TITLE) || t("My words");
    return words.every(({ word }) => typeof word === "string") ? { key, title, words } : null;
  } catch {
    return null;
  }
}
