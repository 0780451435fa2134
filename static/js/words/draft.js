// The list being edited, as a value that is never changed in place: Undo only has to keep old ones.
//
// Its rows are those of an opened list, then those read from the text or file, then those added
// by hand. Edits lie over them, so reading the text again loses none.

export const NOTHING_READ = {
  words: [],
  skipped: [],
  remarks: [],
  chosen: {},
  sheets: [],
  sections: [],
  table: { headings: [], rows: [] },
};

const NO_SOURCE = { text: "", file: null, choices: {}, reading: NOTHING_READ, readFrom: null };
const UNNAMED = { title: "", language: undefined, marking: {}, kept: null };

export const BLANK = {
  ...NO_SOURCE,
  ...UNNAMED,
  opened: null, // {words, title, language, marking, kept}
  adding: false, // Whether the opened list is part of this one.
  added: [],
  edits: {}, // By row key: null if deleted, or for each field what it was and what it is.
  editsByPlace: {}, // The same, as they stood when the choices last changed.
};

const ALSO = " / ";
const TEXTS = ["note", "sentence", "unit", "picture", "audio"];
const folded = (word) =>
  word
    .trim()
    .replace(/[\s_]+/g, " ")
    .normalize()
    .toLowerCase();
const isBlank = ({ word, clue }) => !word.trim() && !clue.trim();
const identity = ({ title, language, marking, kept }) => ({ title, language, marking, kept });

// One spelling with two clues is two words, and a second unit may teach a word again.
const meaning = ({ word, clue }, unit = "") => [folded(word), clue.trim(), unit.trim()].join("\n");

function asRow(entry, key) {
  const texts = Object.fromEntries(["clue", ...TEXTS].map((field) => [field, entry[field] ?? ""]));
  return { key, id: entry.id, word: entry.word, also: entry.also?.join(ALSO) ?? "", ...texts };
}

function asEntry(row) {
  const others = row.also.split(/\s\/\s|;/).map((answer) => answer.trim());
  const texts = TEXTS.map((field) => [field, row[field].trim()]).filter(([, text]) => text);
  return {
    word: row.word.trim(),
    clue: row.clue.trim() || null,
    ...(row.also.trim() && { also: others.filter(Boolean) }),
    ...Object.fromEntries(texts),
    ...(row.id && { id: row.id }),
  };
}

/** By the word, so that a row is still itself when lines are typed above it. */
function keysOf({ words }) {
  const uses = new Map();
  return words.map(({ word }) => {
    const before = uses.get(word) ?? 0;
    uses.set(word, before + 1);
    return before ? `read again ${before} ${word}` : `read ${word}`;
  });
}

/** By the place in the file, so that a row is still itself when it is read another way. */
function placesOf({ lines = [], chosen }) {
  const uses = new Map();
  return lines.map((line) => {
    uses.set(line, (uses.get(line) ?? 0) + 1);
    return [chosen.sheet, chosen.part, line, uses.get(line)].join();
  });
}

/** The same text or file, read with other choices. Each row takes its edits along. */
export function reread(draft, reading) {
  const [keys, places] = [keysOf(draft.reading), placesOf(draft.reading)];
  // A row that one reading leaves out may be back in the next.
  const byPlace = { ...draft.editsByPlace };
  places.forEach((place, at) => {
    byPlace[place] = draft.edits[keys[at]];
  });
  const [edits, newKeys] = [{ ...draft.edits }, keysOf(reading)];
  placesOf(reading).forEach((place, at) => {
    if (place in byPlace) edits[newKeys[at]] = turned(byPlace[place], reading.words[at]);
  });
  const made = Object.entries(byPlace).filter(([, edit]) => edit !== undefined);
  const standing = Object.entries(edits).filter(([, edit]) => edit !== undefined);
  return {
    ...draft,
    reading,
    edits: Object.fromEntries(standing),
    editsByPlace: Object.fromEntries(made),
  };
}

/** Where the word has become the clue, or the clue the word, its correction follows it. */
function turned(edit, entry) {
  const { word, clue, ...others } = edit ?? {};
  const hasMoved = (change, to) => change?.was && change.was === to;
  if (!hasMoved(word, entry.clue) && !hasMoved(clue, entry.word)) return edit;
  return { ...others, ...(word && { clue: word }), ...(clue && { word: clue }) };
}

function edited(rows, edits) {
  return rows.flatMap((row) => {
    if (edits[row.key] === null) return [];
    const changes = Object.entries(edits[row.key] ?? {});
    // Where the text itself has been corrected since, the text wins.
    const standing = changes.filter(([field, { was }]) => was === row[field]);
    const values = standing.map(([field, { is }]) => [field, is]);
    return [{ ...row, ...Object.fromEntries(values), original: row }];
  });
}

/** The rows, and the words that were read but are in the opened list already. */
export function rowsOf({ opened, adding, reading, added, edits }) {
  const keyed = (entries, keyOf) =>
    edited(
      entries.map((entry, at) => asRow(entry, keyOf(entry, at))),
      edits,
    );
  const first = keyed(adding ? opened.words : [], (_, at) => `opened ${at}`);
  const known = new Set(first.flatMap((row) => [meaning(row), meaning({ ...row, clue: "" })]));
  const keys = keysOf(reading);
  const read = keyed(reading.words, (_, at) => keys[at]);
  const isKnown = ({ original }) => known.has(meaning(original));
  const last = keyed(added, (_, at) => `added ${at}`);
  return {
    rows: [...first, ...read.filter((row) => !isKnown(row)), ...last],
    known: read.filter(isKnown),
  };
}

export function entriesOf(draft) {
  return rowsOf(draft)
    .rows.filter((row) => !isBlank(row))
    .map(asEntry);
}

export function languageOf(draft) {
  return draft.language === undefined ? (draft.reading.language ?? null) : draft.language;
}

/** For each row that cannot be used, why: `{repeats: index}` or `{unplayable: true}`. */
export function slipsIn(rows) {
  const firsts = new Map();
  const slips = new Map();
  rows.forEach((row, index) => {
    if (isBlank(row)) return;
    const word = meaning(row, row.unit);
    // The server has the last word. This catches the common slips as they are typed.
    if (!/\p{L}/u.test(row.word)) slips.set(index, { unplayable: true });
    else if (firsts.has(word)) slips.set(index, { repeats: firsts.get(word) });
    else firsts.set(word, index).set(meaning({ ...row, clue: "" }, row.unit), index);
  });
  return slips;
}

export function withEdit(draft, row, field, value) {
  const edit = { ...draft.edits[row.key], [field]: { was: row.original[field], is: value } };
  return { ...draft, edits: { ...draft.edits, [row.key]: edit } };
}

/** Give a unit to this row, and to those after it that are in the unit that it was in. */
export function withUnitFrom(draft, first, title) {
  const { rows } = rowsOf(draft);
  const edits = { ...draft.edits };
  for (const row of rows.slice(rows.findIndex(({ key }) => key === first.key))) {
    if (row.unit !== first.unit) break;
    edits[row.key] = { ...edits[row.key], unit: { was: row.original.unit, is: title } };
  }
  return { ...draft, edits };
}

export function without(draft, row) {
  return { ...draft, edits: { ...draft.edits, [row.key]: null } };
}

export function opening({ words, title, language, marking = {}, kept = null }) {
  const opened = { words, title: title ?? "", language: language ?? undefined, marking, kept };
  return { ...BLANK, ...identity(opened), opened, adding: true };
}

/** The same list with its text read and its edits made, so that more can be added to it. */
export function settled(draft, words = entriesOf(draft)) {
  return opening({ ...identity(draft), language: languageOf(draft), words });
}

export function swapped(draft) {
  const words = entriesOf(draft).map((entry) => {
    const { word, clue, note, also = [], unit, picture } = entry;
    const whole = [word, ...also].join(ALSO) + (note ? ` (${note})` : "");
    return clue ? { word: clue, clue: whole, unit, picture } : entry;
  });
  return settled({ ...draft, language: null }, words);
}

/** Whether the text and the file add to the opened list, or are a list of their own. */
export function withAdding(draft, adding) {
  if (adding === draft.adding) return draft;
  if (adding) return { ...draft, ...identity(draft.opened), adding };
  return { ...draft, ...UNNAMED, opened: { ...draft.opened, ...identity(draft) }, adding };
}

/** A few words join an opened list. A whole list takes its place, unless `alwaysAdds`. */
export function withText(before, text, alwaysAdds) {
  const draft = before.file ? settled(before) : before;
  if (!isAnother(draft.text, text)) return { ...draft, text, editsByPlace: {} };
  const isWholeList = /\n|[,;].*[,;]/.test(text.trim());
  return withSource(draft, { text }, alwaysAdds || !isWholeList);
}

export function withSource(before, source, adds) {
  const hadSource = Boolean(before.text.trim() || before.file);
  if (before.opened && (before.adding || !hadSource)) {
    // What was done to the opened list stays with it, whether or not it is added to.
    const whole = before.adding ? settled({ ...before, ...NO_SOURCE }) : before;
    return { ...withAdding(whole, adds && before.adding), ...NO_SOURCE, ...source };
  }
  if (!hadSource) return { ...before, ...source };
  return { ...BLANK, opened: before.opened, ...source };
}

/** Whether a change to the text is no correction of it, but a fresh start. */
function isAnother(before, after) {
  if (!before.trim() || !after.trim()) return true;
  const lines = new Set(before.split("\n").filter((line) => line.trim()));
  const shared = after.split("\n").filter((line) => lines.has(line)).length;
  if (shared * 2 >= Math.min(lines.size, after.trim().split("\n").length)) return false;
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return (start + end) * 2 < shorter;
}
