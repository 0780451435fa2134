// What a browser knows about its seats.
//
// A tab keeps its own seat in sessionStorage and returns to it by itself, so two tabs can be two
// players. Seats are also remembered in localStorage, to be offered back after a tab is closed.

const REMEMBERED = "wordroom.seats";
const LAST_NAME = "wordroom.name";
const ROOM_LIFETIME_MS = 24 * 60 * 60 * 1000;
const MOST_REMEMBERED = 8;

// A browser may refuse storage altogether. The game then works until the page is reloaded.
function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

function write(storage, key, value) {
  try {
    if (value === null) window[storage].removeItem(key);
    else window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // See above.
  }
}

/** One value kept for this tab. The demo's frames share a tab, and are told apart by name. */
export function tabValue(name, frame = window.name) {
  const key = `wordroom.${name}.${frame}`;
  return {
    get: () => read("sessionStorage", key),
    set: (value) => write("sessionStorage", key, value),
  };
}

/** This tab's seat in a room: `{token}`, or `{name, request_id}` while it is being asked for. */
export function tabSeat(code, frame) {
  return tabValue(`seat.${code}`, frame);
}

/** Remembered seats, newest first, each `{code, token, name, savedAt}`. */
export function rememberedSeats() {
  const seats = read("localStorage", REMEMBERED) ?? [];
  return seats.filter((seat) => Date.now() - seat.savedAt < ROOM_LIFETIME_MS);
}

export function rememberSeat(seat) {
  const others = rememberedSeats().filter(({ token }) => token !== seat.token);
  const seats = [{ ...seat, savedAt: Date.now() }, ...others];
  write("localStorage", REMEMBERED, seats.slice(0, MOST_REMEMBERED));
}

export function forgetSeat(token) {
  const others = rememberedSeats().filter((seat) => seat.token !== token);
  write("localStorage", REMEMBERED, others);
}

export const lastName = {
  get: () => read("localStorage", LAST_NAME),
  set: (name) => write("localStorage", LAST_NAME, name),
};
