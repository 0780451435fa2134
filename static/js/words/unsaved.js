// @ts-check
// Work in the editor that is not saved yet. It outlasts a look at another list, and a reload.

/** The slot of a list that has no id yet. A kept list's slot is its id. */
export const NEW = "";

const PREFIX = "wordroom.draft.";
const KEY = PREFIX + location.pathname;

/** @type {Map<string, any>} drafts by slot, the latest last */
export const unsaved = new Map();
let isForgotten = false;

/**
 * @param {string} slot
 * @param {object | null} draft
 */
export function rememberUnsaved(slot, draft) {
  if (isForgotten) return;
  unsaved.delete(slot);
  if (draft) unsaved.set(slot, draft);
  try {
    sessionStorage.removeItem(KEY);
    if (unsaved.size) sessionStorage.setItem(KEY, JSON.stringify([...unsaved]));
    removeEventListener("beforeunload", warn);
  } catch {
    // The browser has no room for it, so a reload would lose it.
    if (unsaved.size) addEventListener("beforeunload", warn);
  }
}

/** Leave nothing in this tab for the next person. The page must then be loaded afresh. */
export function forgetUnsaved() {
  isForgotten = true;
  removeEventListener("beforeunload", warn);
  try {
    const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
    for (const key of keys) sessionStorage.removeItem(key);
  } catch {}
}

/** @param {Event} event */
function warn(event) {
  event.preventDefault();
}

/**
 * Its reading is still that of its text and choices, which the editor tells by their identity.
 * @param {any} draft
 */
function recalled(draft) {
  const { text, choices, readFrom } = draft;
  const isRead = JSON.stringify(readFrom) === JSON.stringify({ body: text, choices });
  return { ...draft, readFrom: isRead ? { body: text, choices } : null };
}

try {
  const stored = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
  // Earlier releases kept one draft.
  const slots = Array.isArray(stored) ? stored : [[stored.kept?.id ?? NEW, stored]];
  for (const [slot, draft] of slots) unsaved.set(slot, recalled(draft));
} catch {}
