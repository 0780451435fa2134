// The options of those settings whose choices depend on the room, each `[value, label]`.

import { language, t } from "../i18n.js";
import { applies, ownListName, teamsName } from "../parts/summary.js";

const fromServer = (name) =>
  [...$(`#setting-${name} option`)].map(({ value, text }) => [value, text]);
const SERVER_LISTS = fromServer("wordlist");
const SERVER_ASKS = fromServer("ask");
const SERVER_LANGUAGES = fromServer("language").map(([tag]) => tag);
const languageNames = new Intl.DisplayNames(language, { type: "language" });

/** The lists on the host's desk, by their option's value, each `{label, use()}`. */
export const deskLists = new Map();

function wordLists({ state, settings, traits }) {
  const setByFriends = !state.class_room && traits.sharesOneBoard;
  const isOffered = (id) => id !== "players" || setByFriends || settings.wordlist === id;
  return [
    ...(state.custom_words === null ? [] : [["custom", ownListName(state)]]),
    ...[...deskLists].map(([value, { label }]) => [value, label]),
    ...SERVER_LISTS.filter(([id]) => id !== "custom" && isOffered(id)),
  ];
}

function teams({ state, traits }) {
  const counts = [...Array($("[data-setting=teams]").data("high") + 1).keys()];
  return counts
    .filter((count) => count !== 1 || traits.sharesOneBoard)
    .map((count) => [count, teamsName(count, state)]);
}

function nameOfLanguage(tag) {
  try {
    const name = languageNames.of(tag);
    return name[0].toLocaleUpperCase(language) + name.slice(1);
  } catch {
    return tag; // The server takes some tags that a browser does not.
  }
}

/** The list editor, or a script, may have set a language that the server does not offer. */
function languages({ settings }) {
  const tags = [...new Set([...SERVER_LANGUAGES, settings.language])].filter(
    (tag) => tag !== "auto",
  );
  const named = tags.map((tag) => [tag, nameOfLanguage(tag)]);
  return [["auto", t("Automatic")], ...named.sort(([, a], [, b]) => a.localeCompare(b, language))];
}

/** Whether the server takes this kind of question in the mode of these settings. */
export function mayAsk(ask, { mode }) {
  return $("[data-setting=ask]").data("offered")[mode]?.includes(ask) ?? false;
}

function asks({ settings }) {
  // Where there are no strikes, "hangman" is only another name for "type".
  const isAlias = (ask) =>
    ask === "hangman" && settings.ask !== ask && !applies("max_strikes", settings);
  return SERVER_ASKS.filter(([ask]) => mayAsk(ask, settings) && !isAlias(ask));
}

export const OPTIONS = { ask: asks, wordlist: wordLists, teams, language: languages };
