// The options of those settings whose choices depend on the room, each `[value, label]`.

import { language, t } from "../i18n.js";
import { ownListName, teamsName } from "../parts/summary.js";

// Those taught most. The list editor, or a script, may set any other.
const LANGUAGES = `ar ca cs cy da de el en es fi fr ga he hi hu id is it ja ko la nl no pl pt ro ru
  sv sw th tr uk vi zh`.split(/\s+/);

const SERVER_LISTS = [...$("#setting-wordlist option")].map(({ value, text }) => [value, text]);
const languageNames = new Intl.DisplayNames(language, { type: "language" });

/** The lists on the host's desk, by their option's value, each `{label, use()}`. */
export const deskLists = new Map();

function wordLists({ state, settings }) {
  const setByFriends = !state.class_room && settings.mode === "turns";
  const isOffered = (id) => id !== "players" || setByFriends || settings.wordlist === id;
  return [
    ...(state.custom_words === null ? [] : [["custom", ownListName(state)]]),
    ...[...deskLists].map(([value, { label }]) => [value, label]),
    ...SERVER_LISTS.filter(([id]) => id !== "custom" && isOffered(id)),
  ];
}

function teams({ state, settings }) {
  const counts = [...Array($("[data-setting=teams]").data("high") + 1).keys()];
  return counts
    .filter((count) => count !== 1 || settings.mode !== "race")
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

function languages({ settings }) {
  const tags = [...new Set([...LANGUAGES, settings.language])].filter((tag) => tag !== "auto");
  const named = tags.map((tag) => [tag, nameOfLanguage(tag)]);
  return [["auto", t("Automatic")], ...named.sort(([, a], [, b]) => a.localeCompare(b, language))];
}

export const OPTIONS = { wordlist: wordLists, teams, language: languages };
