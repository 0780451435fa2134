// @ts-check
// A browser never asks again for a module that has once failed to arrive, so only a reload mends
// the page. The tab keeps its seat.

import { root } from "./api.js";
import { toast } from "./dom.js";
import { t } from "./i18n.js";
import { tabValue } from "./seats.js";

const RETRY_AFTER_MS = 1000;
const MOST_RELOADS = 2;
const WITHIN_MS = 60000;

const reloads = tabValue("reloads");
let isWaiting = false;

async function reloadWhenPossible() {
  const server = await fetch(`${root}/healthz`).catch(() => null);
  // Someone who is at work in a dialog would lose it.
  if (server?.ok && !document.querySelector("dialog[open]")) location.reload();
  else setTimeout(reloadWhenPossible, RETRY_AFTER_MS);
}

export function mendMissingPart() {
  if (isWaiting) return;
  const now = Date.now();
  const recent = (reloads.get() ?? []).filter((/** @type {number} */ at) => now - at < WITHIN_MS);
  reloads.set([...recent, now]);
  // Without storage there is no counting the reloads, and one would lose the seat.
  isWaiting = recent.length < MOST_RELOADS && reloads.get() !== null;
  if (isWaiting) setTimeout(reloadWhenPossible, RETRY_AFTER_MS);
  else toast(t("Part of this page did not load. Reload it, and try again."));
}
