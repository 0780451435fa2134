// The scripts of games and modes, each fetched when a room first uses it.

import { toast } from "./dom.js";
import { GAME_DEFAULTS } from "./games.js";
import { t } from "./i18n.js";
import * as turns from "./modes/turns.js";

function shelf(folder, defaults, loaded = new Map()) {
  return {
    has: (key) => loaded.has(key),
    get: (key) => loaded.get(key) ?? defaults,
    async load(key) {
      if (loaded.has(key)) return;
      loaded.set(key, { ...defaults, ...(await import(`./${folder}/${key}.js`)) });
    },
  };
}

export const games = shelf("games", GAME_DEFAULTS);
export const modes = shelf("modes", turns, new Map([["turns", turns]]));

/** The game and the mode on show. Results keep their own while the host picks the next. */
export function keysOf({ results, settings }) {
  return { game: results?.game ?? settings.game, mode: results?.mode ?? settings.mode };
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
      return toast(t("Part of this page did not load. Reload it to play."));
    }
    if (!drawers.has(keys.mode)) drawers.set(keys.mode, modes.get(keys.mode).start(room));
    room.redraw();
  }

  return (view) => {
    const keys = keysOf(view.state);
    if (!asked.has(JSON.stringify(keys))) fetchFor(keys);
    asked.add(JSON.stringify(keys));
    drawers.get(keys.mode)?.(view);
  };
}
