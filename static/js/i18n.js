// Words text in the page's language. A key is the English wording, with `{name}` for each argument.
// Write it as one literal in a call of `t` or `tn`, so that tools/translations.py finds it.

export const language = document.documentElement.lang;

// Filled by the scripts before this one, except in English. A counted entry has a wording for each of
// the language's plural categories, and stands under both of its English forms.
const catalogue = window.wordroomCatalogue ?? {};
const plurals = new Intl.PluralRules(language);
const isRightToLeft = document.dir === "rtl";
const RIGHT_TO_LEFT_TEXT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

export async function loadHostWordings() {
  const address = document.getElementById("host-wordings")?.dataset.src;
  if (address) await import(address);
}

export function t(key, args = {}) {
  const entry = Object.hasOwn(catalogue, key) ? catalogue[key] : key;
  const wording = typeof entry === "string" ? entry : entry[plurals.select(args.count)];
  return wording.replace(/\{(\w+)\}/g, (_, name) => wordArgument(args[name] ?? ""));
}

/** Word `key` differently from now on, on this page. */
export function reword(key, wording) {
  catalogue[key] = wording;
}

export function tn(one, many, count, args = {}) {
  return t(count === 1 ? one : many, { ...args, count });
}

/** Word a phrase from the server. `names` maps ids to names that have changed since, or to null. */
export function wordPhrase({ key, args }, names) {
  return t(key, names ? renamed(args, names) : args);
}

/** Word anything that the server sent with a `phrase`: a payload, a refusal, an outcome… */
export function say(thing, names) {
  return thing?.phrase ? wordPhrase(thing.phrase, names) : (thing?.message ?? "");
}

/** Some names are really words: a removed player's, and those of a mode's own players. */
export function playerName(id, name) {
  if (id === "computer") return t("The computer");
  return id === "stand-in" ? t("Stand-in") : (name ?? t("A player"));
}

/** "Ana, Ben and Cy". */
export function listOf(texts) {
  const locale = language === "en" ? "en-GB" : language;
  return new Intl.ListFormat(locale).format(texts.map(isolate));
}

/** Keep a name or a word from reordering a sentence that runs the other way. */
export function isolate(text) {
  return text && (isRightToLeft || RIGHT_TO_LEFT_TEXT.test(text)) ? `\u2068${text}\u2069` : text;
}

function wordArgument(value) {
  if (typeof value === "string") return isolate(value);
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(wordArgument).join(isRightToLeft ? "، " : ", ");
  if ("player" in value) return isolate(playerName(value.player, value.name));
  return wordPhrase(value);
}

function renamed(value, names) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => renamed(item, names));
  if (names.has(value.player)) return { ...value, name: names.get(value.player) };
  return Object.fromEntries(Object.entries(value).map(([k, item]) => [k, renamed(item, names)]));
}
