// The scripts of games and modes, each fetched when a room first uses it.

import { GAME_DEFAULTS } from "./games.js";
import { mendMissingPart } from "./missing-part.js";
import * as turns from "./modes/turns.js";

function shelf(fetchScript, defaults, loaded = new Map()) {
  const coming = new Map();

  async function fetchWhole(key) {
    const script = { ...defaults, ...(await fetchScript(key)) };
    await script.prepare();
    return script;
  }

  return {
    has: (key) => loaded.has(key),
    get: (key) => loaded.get(key) ?? defaults,
    async load(key) {
      if (loaded.has(key)) return;
      if (!coming.has(key)) coming.set(key, fetchWhole(key));
      loaded.set(key, await coming.get(key));
    },
  };
}

export const games = shelf((key) => import(`./games/${key}.js`), GAME_DEFAULTS);
export const modes = shelf(fetchMode, { ...turns, prepare() {} }, new Map([["turns", turns]]));

async function fetchMode(key) {
  const mode = await import(`./modes/${key}.js`);
  await Promise.all((mode.otherBoards ?? []).map(games.load));
  return mode;
}

/** The game and the mode on show. Results keep their own while the host picks the next. */
export function keysOf({ results, settings }) {
  return { game: results?.game ?? settings.game, mode: results?.mode ?? settings.mode };
}

/** The game whose board is drawn. A question that has no blanks has a board of its own. */
export function boardKeyOf(state) {
  return state.match?.question && !state.match.blanks ? "question" : keysOf(state).game;
}

export function loadScripts({ game, mode }) {
  return Promise.all([games.load(game), modes.load(mode)]);
}

/** The part that fetches what the room needs, and lets its mode draw. */
export function scripts(room) {
  const asked = new Set();
  const drawers = new Map();

  async function fetchFor(keys) {
    for (const part of $(`template[data-mode="${keys.mode}"]`)) part.replaceWith(part.content);
    try {
      await loadScripts(keys);
    } catch {
      return mendMissingPart();
    }
    if (!drawers.has(keys.mode)) drawers.set(keys.mode, modes.get(keys.mode).start(room));
    room.redraw();
  }

  return (view) => {
    const keys = keysOf(view.state);
    const chosen = view.settings.mode;
    if (!asked.has(chosen)) modes.load(chosen).then(() => room.redraw(), mendMissingPart);
    asked.add(chosen);
    if (!asked.has(JSON.stringify(keys))) fetchFor(keys);
    asked.add(JSON.stringify(keys));
    drawers.get(keys.mode)?.(view);
  };
}
