// Having the server read a paste or a file, and the controls that overrule its guesses.

import { replyIn, root } from "../api.js";
import { ensureDesk } from "../desk/key.js";
import { drawList, fill, setText, show } from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { NOTHING_READ } from "./draft.js";

const PATIENCE_MS = 30000;
const { largest, largestDeck, tooLarge } = document.getElementById("words-file").dataset;

/** Resolves to the server's reply. A refusal with `chosen` is about the list, and may be mended. */
export async function parse(body, choices) {
  if (!isDeck(body)) return ask(body, choices);
  // An Anki deck's pictures and sounds need a desk to be kept on.
  const desk = await ensureDesk();
  const whole = desk.ok ? await ask(body, choices, desk.key) : desk;
  if (whole.ok || whole.chosen) return whole;
  const reply = await ask(body, choices);
  const message = t("The deck’s pictures and sounds were left out. {why}", { why: say(whole) });
  return reply.ok ? { ...reply, remarks: [...reply.remarks, { message, unsure: true }] } : reply;
}

/** A zip holds the names of its parts as they are. */
const isDeck = (body) => isZip(body) && asText(body).includes("collection.anki");
const isZip = (body) => typeof body !== "string" && asText(body.slice(0, 2)) === "PK";
const asText = (bytes) => new TextDecoder("latin1").decode(bytes);

async function ask(body, choices, deskKey) {
  if (typeof body === "string" && !body.trim()) return { ok: true, ...NOTHING_READ };
  const limit = isZip(body) ? largestDeck : largest;
  if (new Blob([body]).size > Number(limit)) return { ok: false, message: tooLarge };
  const query = Object.entries(choices).filter(([, value]) => value !== "");
  const path = deskKey ? "desk/parse" : "wordlists/parse";
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(`${root}/api/${path}?${new URLSearchParams(query)}`, {
    method: "POST",
    headers: {
      "Content-Type": "application/octet-stream",
      ...(deskKey && { Authorization: `Bearer ${deskKey}` }),
    },
    body,
    signal: patience.signal,
  }).catch(() => null);
  return replyIn(response);
}

/** A copy, because a browser cannot send a file again once it has changed on disk. */
export async function copyOf(file) {
  const start = file.slice(0, Number(largestDeck) + 1);
  return { name: file.name, body: await start.arrayBuffer().catch(() => null) };
}

export function onFile(take) {
  $("#words-choose").on("click", () => $("#words-file")[0].click());
  $("#words-file").on("change", ({ target }) => {
    if (target.files.length) copyOf(target.files[0]).then(take);
    target.value = ""; // So that the same file can be chosen again.
  });
}

/** Call `choose` with a function from a draft to its new choices. */
export function onChoice(choose) {
  $("#words-choices").on("change", "[data-choice]", ({ target }) => {
    const value = target.type === "checkbox" ? target.checked : target.value;
    choose((draft) => withChoice(draft, target.dataset.choice, value));
  });
  $("#words-sections").on("change", "input", () => {
    const ticks = $("#words-sections input").toArray();
    // Unticking the last one starts again from all of them.
    const sections = ticks.flatMap((tick, at) => (tick.checked ? [at + 1] : [])).join();
    choose(({ choices }) => ({ ...choices, sections }));
  });
  $("#words-sections").on("click", ".only", ({ target }) => {
    const sections = String(Number(target.closest("[data-key]").dataset.key) + 1);
    choose(({ choices }) => ({ ...choices, sections }));
  });
  $("#words-doubts").on("click", "button", ({ currentTarget }) => {
    $("#words-choices").prop("open", true);
    control(currentTarget.dataset.pointsAt).trigger("focus");
  });
}

const control = (choice) => $(`#words-choices [data-choice="${choice}"]`);

function withChoice({ choices, reading: { chosen } }, name, value) {
  // These make another table, to which the other choices do not belong.
  if (name === "sheet") return { sheet: value };
  if (name === "part") return { encoding: choices.encoding ?? "", part: value };
  if (name === "separator" || name === "encoding") {
    const { encoding = "", separator = "", sheet = "", part = "" } = choices;
    return { encoding, separator, sheet, part, [name]: value };
  }
  if (!name.endsWith("_column")) return { ...choices, [name]: value };
  const columns = { word_column: chosen.word_column, clue_column: chosen.clue_column };
  const other = name === "word_column" ? "clue_column" : "word_column";
  if (Number(value) === columns[other]) columns[other] = columns[name];
  columns[name] = Number(value);
  return { ...choices, ...columns, word_column: columns.word_column || "", swap: false };
}

export function drawChoices({ reading, file, choices }, { isNew }) {
  const { chosen, table, sheets, remarks } = reading;
  const doubts = remarks.filter(({ unsure }) => unsure);
  const $choices = show($("#words-choices"), Boolean(table.rows.length || sheets.length));
  if (isNew) {
    const isWide = table.headings.length > 2;
    $choices.prop("open", doubts.length > 0 || isWide || reading.ok === false);
    $("#words-preview").scrollTop(0);
  }
  const columns = table.headings.map((heading, at) => [at + 1, columnName(heading, at + 1)]);
  setOptions(control("word_column"), columns);
  setOptions(control("clue_column"), [[0, t("No clues")], ...columns]);
  setOptions(
    control("sheet"),
    sheets.map((name, at) => [at + 1, name]),
  );
  const hidden = {
    encoding: !file,
    word_column: columns.length < 2,
    clue_column: columns.length < 2,
  };
  for (const input of $choices.find("[data-choice]")) {
    const { choice } = input.dataset;
    const value = chosen[choice] ?? null;
    if (input.type === "checkbox") input.checked = choices[choice] ?? value;
    else input.value = value;
    const isDoubted = doubts.some((doubt) => doubt.choice === choice);
    show($(input.closest("label")), value !== null && !hidden[choice]).toggleClass(
      "doubted",
      isDoubted,
    );
  }
  drawRemarks($("#words-doubts"), doubts);
  drawRemarks(
    $("#words-notes"),
    remarks.filter(({ unsure }) => !unsure),
  );
  drawTable(table, chosen);
  drawSections(reading.sections, choices.sections);
}

function columnName(heading, number) {
  return heading || t("Column {number}", { number });
}

function setOptions($select, options) {
  $select.empty().append(options.map(([value, label]) => new Option(label, value)));
}

function drawRemarks($list, remarks) {
  drawList($list, remarks, {
    template: "words-remark",
    draw($remark, remark) {
      fill($remark, { text: say(remark) });
      show($remark.find("button"), remark.unsure && remark.choice).attr(
        "data-points-at",
        remark.choice,
      );
    },
  });
}

function drawTable({ headings, rows }, chosen) {
  const roles = { [chosen.word_column]: t("Words"), [chosen.clue_column]: t("Clues") };
  const cell = (tag, text, at) =>
    $(tag)
      .toggleClass("chosen", at + 1 in roles)
      .append($("<bdi>").text(text));
  const heads = headings.map((heading, at) =>
    cell('<th scope="col">', columnName(heading, at + 1), at).prepend(
      $("<b>").text(roles[at + 1] ?? ""),
    ),
  );
  const $table = show($("#words-columns"), headings.length > 1);
  $table.find("thead tr").empty().append(heads);
  const lines = rows.map((row) => $("<tr>").append(row.map((text, at) => cell("<td>", text, at))));
  $table.find("tbody").empty().append(lines);
}

function drawSections(sections, ticked) {
  show($("#words-sections"), sections.length > 0);
  drawList($("#words-sections ul"), sections, {
    template: "words-section",
    draw($section, { title, count }, at) {
      const name = title || t("The first words");
      fill($section, { title: name, size: tn("{count} word", "{count} words", count) });
      $section.find("input").prop("checked", !ticked || ticked.split(",").includes(`${at + 1}`));
      setText($section.find(".only .visually-hidden"), name);
    },
  });
}
