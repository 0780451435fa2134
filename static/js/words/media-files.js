// @ts-check
// Pictures and recordings that come as files: their kinds, and the words that they are named after.

const PICTURE = /\.(jpe?g|jfif|png|gif|webp|bmp|avif|heic|svg)$/i;
const AUDIO = /\.(wav|mp3|m4a|aac|ogg|oga|opus|flac|webm)$/i;
const MOST_FILES = 5000;

/**
 * @param {{name: string, type: string}} file
 * @returns {import("./uploads.js").Field | null} the field of an entry that it can fill
 */
export function fieldFor({ name, type }) {
  if (name.startsWith(".")) return null; // macOS leaves a "._cat.png" beside each file
  if (type.startsWith("image/") || PICTURE.test(name)) return "picture";
  return type.startsWith("audio/") || AUDIO.test(name) ? "audio" : null;
}

/** @param {{name: string}} file */
export function wordIn({ name }) {
  const stem = name.normalize().replace(/\.\w+$/, "");
  return stem.replace(/^\d+[\s._-]+(?=\p{L})/u, "").replaceAll("_", " ");
}

/** @param {string} text */
const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]/gu, "");
/** @param {string} text */
const unaccented = (text) => letters(text.normalize("NFD").replace(/[\u0300-\u036f]/g, ""));
/** @param {string} word */
const withoutArticle = (word) => word.replace(/^(\p{L}{1,3} |\p{L}['’])/u, "");

/**
 * Which row each file is for. The closest way of naming wins, and one that fits two different
 * words fits neither: `papa.png` is for papa, and for papá only if there is no papa.
 * @template {{word: string, clue: string}} Row
 * @template {{name: string, type: string}} File
 * @param {File[]} files
 * @param {Row[]} rows
 */
export function matchFiles(files, rows) {
  /** @type {[(row: Row) => string, (text: string) => string][]} */
  const ways = [
    [({ word }) => word, letters],
    [({ word }) => withoutArticle(word), letters],
    [({ word }) => word, unaccented],
    [({ word }) => withoutArticle(word), unaccented],
    [({ clue }) => clue, letters],
  ];
  const taken = new Map(rows.map((row) => [row, new Set()]));
  const matched = [];
  let unmatched = files;
  for (const [textOf, fold] of ways) {
    /** @type {Map<string, Row[]>} */
    const named = new Map();
    for (const row of rows) {
      const key = fold(textOf(row));
      if (key) named.set(key, [...(named.get(key) ?? []), row]);
    }
    const left = [];
    for (const file of unmatched) {
      const found = named.get(fold(wordIn(file))) ?? [];
      const isOne = found.every(({ word, clue }) => word + clue === found[0].word + found[0].clue);
      if (found.length && isOne && !taken.get(found[0])?.has(fieldFor(file))) {
        taken.get(found[0])?.add(fieldFor(file));
        matched.push({ file, rows: found });
      } else left.push(file);
    }
    unmatched = left;
  }
  return { matched, unmatched };
}

/**
 * The files that were dropped, with those inside folders. Call it during the event.
 * @param {DataTransfer} transfer
 * @returns {Promise<File[]>}
 */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...transfer.files];
  const files = [];
  for (const entry of entries) {
    if (files.length === MOST_FILES) break;
    if (entry.isDirectory) entries.push(...(await inside(entry)));
    else
      files.push(
        await new Promise((done) => /** @type {any} */ (entry).file(done, () => done(null))),
      );
  }
  return files.filter(Boolean);
}

/** @param {FileSystemEntry} folder */
async function inside(folder) {
  const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  // A reader gives a hundred at a time.
  while (entries.length < MOST_FILES) {
    const more = await new Promise((done) => reader.readEntries(done, () => done([])));
    if (more.length === 0) break;
    entries.push(...more);
  }
  return entries;
}
