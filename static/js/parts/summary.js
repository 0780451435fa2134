// The settings in a few words, for a student, who cannot change them. The names of modes and lists
// are read from the host's form, which is in every page.

import { drawList, setText } from "../dom.js";
import { isolate, t, tn } from "../i18n.js";
import { traitsOf } from "../screen.js";
import { modes } from "../scripts.js";

/** Whether a setting has any effect on the room's game and mode. */
export function applies(name, settings) {
  const field = $(`[data-setting="${name}"]`)[0];
  const { game, modes } = field?.dataset ?? {};
  const inMode = !modes || modes.split(" ").includes(settings.mode);
  return Boolean(field) && inMode && (!game || game === settings.game);
}

export function ownListName({ list_title: title, custom_words: size }) {
  if (!title) return tn("Own list ({count} word)", "Own list ({count} words)", size);
  return tn("{title} ({count} word)", "{title} ({count} words)", size, { title });
}

export function teamsName(teams, { settings, class_room }) {
  const own = modes.get(settings.mode).nameTeams(teams);
  if (own) return own;
  if (teams > 1) return tn("{count} team", "{count} teams", teams);
  if (teams === 0 || !traitsOf(settings).sharesOneBoard) return t("Each plays alone");
  return class_room ? t("The class votes as one") : t("All in one team");
}

function optionName(name, value) {
  return $(`#setting-${name} option[value="${CSS.escape(value)}"]`).text();
}

const WORDINGS = {
  mode: (mode) => $(`#mode-${mode}`).text(),
  game: (game, { settings }) =>
    applies("ask", settings) ? optionName("ask", settings.ask) : optionName("game", game),
  wordlist: (id, state) =>
    id === "custom" ? ownListName(state) : isolate(optionName("wordlist", id)),
  challenges: (on) => on && $("[data-setting=challenges] label").text().trim(),
  ends: (ends) => ends !== "right" && optionName("ends", ends),
  teams: teamsName,
  rounds(rounds, { settings, custom_words: size }) {
    if (rounds === null) return t("All words");
    // The list's name has its size already.
    const isWhole = settings.wordlist === "custom" && rounds >= size;
    return !isWhole && tn("{count} word", "{count} words", rounds);
  },
  days: (days) => tn("{count} day", "{count} days", days),
  minutes: (minutes, { young }) =>
    !young && minutes && tn("{count} minute", "{count} minutes", minutes),
  turn_seconds: (seconds) =>
    seconds && tn("{count} second a turn", "{count} seconds a turn", seconds),
};

/** Those of the settings that apply, and are worth a mention. */
export function inAFewWords(state, names = Object.keys(WORDINGS)) {
  const { settings } = state;
  const applying = names.filter((name) => applies(name, settings));
  return applying.map((name) => WORDINGS[name](settings[name], state)).filter(Boolean);
}

export function summary() {
  return ({ state, mayRun }) => {
    if (mayRun || state.phase !== "lobby") return;
    drawList($("#summary"), inAFewWords(state), { template: "summary-item", draw: setText });
  };
}
