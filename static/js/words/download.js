// A list as a CSV file that opens in a spreadsheet, and that the server reads back the same.

// Without it, Excel takes UTF-8 for the local code page.
const BYTE_ORDER_MARK = "\ufeff";
const KEEP_URL_MS = 60000;

function cell(text) {
  // An apostrophe stops a formula. The server's reader takes it off again.
  const guarded = /^'*[-=+@]/.test(text) ? `'${text}` : text;
  return `"${guarded.replaceAll('"', '""')}"`;
}

export function download(name, words) {
  const rows = words.map(({ word, clue }) => `${cell(word)},${cell(clue ?? "")}\r\n`);
  const file = new Blob([BYTE_ORDER_MARK, "Word,Clue\r\n", ...rows], { type: "text/csv" });
  const href = URL.createObjectURL(file);
  $("<a>", { href, download: `${name}.csv` })[0].click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
