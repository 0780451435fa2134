// @ts-check
// Giving words their pictures and recordings: by the row's button, a paste, a drop or a folder.

import { fieldError, fill, onSubmit, setText, show } from "../dom.js";
import { listOf, say, t, tn } from "../i18n.js";
import { drawPicture, isFileId } from "../parts/media.js";
import { fieldFor, matchFiles, wordIn } from "./media-files.js";
import { inTurn, upload } from "./uploads.js";

/**
 * @typedef {import("./uploads.js").Field} Field
 * @typedef {{key: string, word: string, clue: string, sentence: string, picture: string,
 *   audio: string}} Row
 * @typedef {object} List the list in the editor
 * @property {() => Row[]} rows
 * @property {(words: string[]) => void} add
 * @property {(row: Row, field: Field, value: string, burst?: unknown) => void} set
 * @property {(status: string, error?: string) => void} tell
 */

const MOST_NAMED = 5;
const LONGEST_EMOJI = 32;

/** @param {string} text */
const isEmoji = (text) => /[^ -~]/.test(text) && !/(?!ℹ)\p{L}/u.test(text);

/** @param {string[]} names */
function someOf(names) {
  return listOf(names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), "…"] : names);
}

/**
 * One file for one word.
 * @param {List} list
 * @param {Row} row
 * @param {File} file
 */
export function attachFile(list, row, file) {
  const field = fieldFor(file) ?? "picture";
  list.tell(t("Adding…"));
  return inTurn(async () => {
    const reply = await upload(file, field);
    if (reply.id) list.set(row, field, reply.id);
    list.tell(reply.ok ? t("Added to “{word}”.", { word: row.word }) : "", say(reply));
    return reply;
  });
}

/**
 * Files that are named after the words. If there are no words yet, their names become the list.
 * @param {List} list
 * @param {File[]} files
 */
export function attachFiles(list, files) {
  const usable = files.filter(fieldFor);
  if (usable.length === 0) return list.tell("", t("None of those files is a picture or a sound."));
  if (list.rows().length === 0) list.add([...new Set(usable.map(wordIn))]);
  const { matched, unmatched } = matchFiles(usable, list.rows());
  const troubles = unmatched.length
    ? [
        t("No one word is named like {files}.", {
          files: someOf(unmatched.map(({ name }) => name)),
        }),
      ]
    : [];
  return inTurn(async () => {
    let count = 0;
    let refusal = "";
    for (const [at, { file, rows }] of matched.entries()) {
      list.tell(t("Adding {number} of {total}…", { number: at + 1, total: matched.length }));
      const field = fieldFor(file) ?? "picture";
      const reply = await upload(file, field);
      if (reply.id) {
        for (const row of rows) list.set(row, field, reply.id, files);
        count++;
      } else refusal ||= `${file.name}: ${say(reply)}`;
      if (!reply.ok && !["invalid", "too_large"].includes(reply.error ?? "")) break;
    }
    const failed = matched.length - count;
    if (failed) {
      troubles.push(tn("{count} file was not added.", "{count} files were not added.", failed));
    }
    const added = tn("Added {count} file.", "Added {count} files.", count);
    list.tell(added, [...troubles, refusal].join(" ").trim());
  });
}

/**
 * @param {List} list
 * @returns {(row: Row) => void} opens the dialog for a word's picture
 */
export function pictureDialog(list) {
  const $dialog = $("#word-picture");
  const $emoji = $("#word-emoji");
  const $status = $dialog.find("[role=status]");
  /** @type {Row} */
  let row;

  /** @param {string} picture */
  function choose(picture) {
    list.set(row, "picture", picture);
    $dialog[0].close();
  }

  /** @param {File | undefined} file */
  async function take(file) {
    if (!file) return;
    const asked = row;
    setText($status, t("Adding…"));
    const reply = await attachFile(list, row, file);
    if (asked !== row) return;
    setText($status, say(reply));
    if (reply.ok) $dialog[0].close();
  }

  $("#word-picture-choose").on("click", () => $dialog.find("[type=file]")[0].click());
  $("#word-picture-remove").on("click", () => choose(""));
  $dialog.on("change", "[type=file]", (/** @type {any} */ { target }) => {
    take(target.files[0]);
    target.value = "";
  });
  $dialog.on("dragover drop paste", (/** @type {any} */ { type, originalEvent: event }) => {
    const [file] = (event.clipboardData ?? event.dataTransfer).files;
    if (file || type !== "paste") event.preventDefault();
    take(file);
  });
  onSubmit($("#word-emoji-form"), () => {
    const typed = $emoji.val().trim();
    if (isEmoji(typed) && typed.length <= LONGEST_EMOJI) choose(typed);
    else fieldError($emoji, t("Type an emoji, with no letters."));
  });

  return (chosen) => {
    row = chosen;
    fieldError($emoji.val(isFileId(row.picture) ? "" : row.picture));
    drawPicture($dialog.find(".thumbnail")[0], row.picture);
    show($("#word-picture-remove"), row.picture);
    setText($status, "");
    fill($dialog, { title: t("Picture for “{word}”", { word: row.word }) })[0].showModal();
  };
}
