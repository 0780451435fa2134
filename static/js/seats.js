// What a browser knows about its seats.
//
// A tab keeps its own seat in sessionStorage and returns to it by itself, so two tabs can be two
// players. Seats are also remembered in localStorage, for after a tab is closed. On a computer
// that is marked as shared, nothing of a host's goes into localStorage.

import { roomUrl } from "./api.js";

const REMEMBERED = "wordroom.seats";
const SHARED = "wordroom.shared";
const SECRET = "wordroom.secret.";
const LEFT_AT = "wordroom.left-at";
const DAY_MS = 24 * 60 * 60 * 1000;
const LONGEST_PRACTICE_MS = 91 * DAY_MS;
const LONGEST_RELOAD_MS = 20000;
const MOST_REMEMBERED = 60;

// A browser may refuse storage altogether. The game then works until the page is reloaded.
function storage(name) {
  try {
    return window[name] ?? {};
  } catch {
    return {};
  }
}

const lasting = storage("localStorage");
const ofThisTab = storage("sessionStorage");

function value(store, key) {
  return {
    get() {
      try {
        return JSON.parse(store[key] ?? null);
      } catch {
        return null;
      }
    },
    set(content) {
      try {
        if (content === null) delete store[key];
        else store[key] = JSON.stringify(content);
      } catch {
        // It is full, or read-only.
      }
    },
  };
}

const remembered = value(lasting, REMEMBERED);
export const lastName = value(lasting, "wordroom.name");

/** One value kept for this tab. The demo's frames share a tab, and are told apart by name. */
export function tabValue(name, frame = window.name) {
  return value(ofThisTab, `wordroom.${name}.${frame}`);
}

/** This tab's seat in a room: `{token}`, or `{name, request_id}` while it is being asked for. */
export function tabSeat(code, frame) {
  return tabValue(`seat.${code}`, frame);
}

/** Go to a room's page, in the seat that the token belongs to. */
export function enterRoom({ code, token, key }, extras = {}) {
  tabSeat(code).set({ token, ...extras });
  location.assign(roomUrl(code, key));
}

/** Remembered seats, newest first, each `{code, token, name, host, practice, savedAt}`. */
export function rememberedSeats() {
  // Earlier versions told a host's seat only by this name.
  const seats = (remembered.get() ?? []).map((seat) => ({
    host: seat.name === "the host",
    ...seat,
  }));
  return seats.filter(({ savedAt, host, practice }) => {
    return Date.now() - savedAt < (host || practice ? LONGEST_PRACTICE_MS : DAY_MS);
  });
}

export function rememberSeat(seat) {
  if (seat.host && isSharedComputer()) return;
  const others = rememberedSeats().filter(({ token }) => token !== seat.token);
  remembered.set([{ ...seat, savedAt: Date.now() }, ...others].slice(0, MOST_REMEMBERED));
}

export function forgetSeat(token) {
  remembered.set(rememberedSeats().filter((seat) => seat.token !== token));
}

/** The token with which this browser hosts a class room, if it remembers one. */
export function hostToken(code) {
  return rememberedSeats().find((seat) => seat.host && seat.code === code)?.token;
}

/** A host's secret, such as a desk's key: remembered, or on a shared computer kept for the tab. */
export function secretValue(name) {
  const kept = () => value(isSharedComputer() ? ofThisTab : lasting, SECRET + name);
  return { get: () => kept().get(), set: (content) => kept().set(content) };
}

function secretsIn(store) {
  return Object.keys(store).filter((key) => key.startsWith(SECRET));
}

export function isSharedComputer() {
  return value(lasting, SHARED).get() === true;
}

export function setSharedComputer(shared) {
  const [from, to] = shared ? [lasting, ofThisTab] : [ofThisTab, lasting];
  for (const key of secretsIn(from)) {
    value(to, key).set(value(from, key).get());
    value(from, key).set(null);
  }
  if (shared) forgetHostSeats();
  value(lasting, SHARED).set(shared || null);
}

export function knowsAHost() {
  const secrets = [...secretsIn(lasting), ...secretsIn(ofThisTab)];
  return secrets.length > 0 || rememberedSeats().some((seat) => seat.host);
}

function forgetThisTab() {
  for (const key of Object.keys(ofThisTab)) {
    if (key.startsWith("wordroom.")) value(ofThisTab, key).set(null);
  }
}

export function forgetHostSeats() {
  remembered.set(rememberedSeats().filter((seat) => !seat.host));
}

/** Drop every host's seat and secret. The rooms and the desk themselves stay on the server. */
export function forgetHost() {
  forgetHostSeats();
  for (const key of secretsIn(lasting)) value(lasting, key).set(null);
  forgetThisTab();
}

// Browsers bring sessionStorage back with a reopened tab, so the time away tells it from a reload.
const leftAt = value(ofThisTab, LEFT_AT);
if (window.parent === window) {
  const awayMs = Date.now() - (leftAt.get() ?? Date.now());
  if (isSharedComputer() && awayMs > LONGEST_RELOAD_MS) forgetThisTab();
  leftAt.set(null);
  addEventListener("pagehide", () => leftAt.set(Date.now()));
}

// Back can bring a page out of memory just as it was left, with secrets that are forgotten since.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  location.reload();
});
