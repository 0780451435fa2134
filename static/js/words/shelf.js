// Where lists are found again: the desk's kept lists, the room's own, unsaved work, a download.

import { listLists } from "../desk/lists.js";
import { drawList, fill, show } from "../dom.js";
import { t, tn } from "../i18n.js";
import { BLANK, entriesOf } from "./draft.js";
import { unsaved } from "./unsaved.js";

// Without it, Excel takes UTF-8 for the local code page.
const BYTE_ORDER_MARK = "\ufeff";
const KEEP_URL_MS = 60000;

export function drawRoomList(state) {
  const count = state.custom_words;
  fill(show($("#words-room"), count > 0), {
    title: state.list_title || t("Own list"),
    size: tn("{count} word", "{count} words", count),
  });
}

export async function drawKeptLists() {
  const { lists = [] } = await listLists();
  show($("#words-shelf"), lists.length > 0);
  drawList($("#words-kept"), lists, {
    template: "words-kept-list",
    key: ({ id }) => id,
    draw($list, { title, count }) {
      fill($list, { title, size: tn("{count} word", "{count} words", count) });
      $list.find(".delete").attr("aria-label", t("Delete the list {title}", { title }));
    },
  });
}

/** All but the one that is being edited. */
export function drawUnsaved(present) {
  const others = [...unsaved].filter(([slot]) => slot !== present);
  show($("#words-unsaved"), others.length > 0);
  drawList($("#words-unsaved ul"), others, {
    template: "words-unsaved-list",
    key: ([slot]) => slot,
    draw($list, [, draft]) {
      const size = tn("{count} word", "{count} words", entriesOf({ ...BLANK, ...draft }).length);
      fill($list, { title: draft.title || t("Own list"), size });
    },
  });
}

function cell(text) {
  // An apostrophe stops a formula. The server's reader takes it off again.
  const guarded = /^'*[-=+@]/.test(text) ? `'${text}` : text;
  return `"${guarded.replaceAll('"', '""')}"`;
}

/** A CSV file that opens in a spreadsheet, and that the server reads back the same. */
export function download(name, words) {
  const rows = words.map(({ word, clue, note, also, sentence, unit }) => {
    return [word, clue, note, also?.join(" / "), sentence, unit];
  });
  const lines = [["Word", "Clue", "Grammar", "Also right", "Sentence", "Unit"], ...rows].map(
    (row) => `${row.map((text) => cell(text ?? "")).join()}\r\n`,
  );
  const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, ...lines], { type: "text/csv" }));
  $("<a>", { href, download: `${name}.csv` })[0].click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
