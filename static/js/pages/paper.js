// @ts-check
// /desk/print#list=ID: choosing what to print of a list, beside a preview that is what gets printed.

import { deskApi, deskKey } from "../desk/key.js";
import { details } from "../desk/parts.js";
import { drawOptions, onSubmit, setText, show } from "../dom.js";
import { listOf, say, t, tn } from "../i18n.js";
import { itemOf, MOST_WEAK_WORDS, weakWords } from "../paper/choosing.js";
import { cardSheets, practiceSheet, testSheets } from "../paper/sheets.js";
import { payloadPanel } from "../parts/payload-panel.js";
import { inUnits, UnitPicker, unitNames } from "../parts/unit-picker.js";
import { fetchPrivate } from "../report/fetching.js";

/**
 * @typedef {import("../paper/choosing.js").Word} Word
 * @typedef {import("../paper/sheets.js").List} List
 * @typedef {{sheets: JQuery[], note?: string}} Printing
 */

/** @type {Record<string, (list: List, words: Word[]) => Printing>} */
const KINDS = {
  practice: (list, words) => ({ sheets: [practiceSheet(list, words)] }),
  test: (list, words) => ({ sheets: testSheets(list, words) }),
  cards: (list, words) => ({ sheets: cardSheets(list, words) }),
};

/**
 * @param {List} list
 * @param {Word[]} words
 * @param {string} path of the class's report
 * @returns {Promise<Printing>}
 */
async function forEachStudent(list, words, path) {
  const report = await fetchPrivate(path, deskKey());
  if (!report.ok) return { sheets: [], note: say(report) };
  const students = weakWords(words, report);
  if (students.length === 0) return { sheets: [], note: t("This class has no students yet.") };
  const inNeed = students.filter((each) => each.words.length > 0);
  const names = students.filter((each) => each.words.length === 0).map(({ name }) => name);
  const notes = [
    tn("{count} sheet.", "{count} sheets.", inNeed.length),
    t("Each has up to {most} words that its student gets wrong, or else has not met.", {
      most: MOST_WEAK_WORDS,
    }),
    names.length ? t("Nothing is left to learn for {names}.", { names: listOf(names) }) : "",
  ];
  const sheets = inNeed.map((each) => practiceSheet(list, each.words, each.name));
  return { sheets, note: notes.join(" ") };
}

const $form = $("#paper-choices");
const $class = $form.find("[name=class]");
/** @type {Omit<List, "about"> & {id: string, title: string, words: Word[]}} */
let kept;
/** @type {Promise<void>} */
let drawing;
let latest = 0;

const picker = new UnitPicker($("#paper-units"), (titles) => {
  const address = [["list", kept.id], ...titles.map((title) => ["unit", title])];
  history.replaceState(null, "", `#${new URLSearchParams(address)}`);
  keepAddress();
});

/** Changing the language loads the page again, and should come back to the same list. */
function keepAddress() {
  for (const link of $("#languages a")) link.hash = location.hash;
}

async function drawSheets() {
  const mine = ++latest;
  const kind = $form.find("[name=kind]:checked").val();
  const list = { ...kept, about: details(kept.title, unitNames(picker.chosen)) };
  const chosen = inUnits(kept.words, picker.chosen);
  const words = [...new Map(chosen.map((word) => [itemOf(word), word])).values()];
  show($("#paper-for"), kind === "practice" && $class.children().length > 1);
  const classId = kind === "practice" && $class.val();
  const { sheets, note } = classId
    ? await forEachStudent(list, words, `desk/classes/${classId}/report.json?list=${kept.id}`)
    : KINDS[kind](list, words);
  if (mine !== latest) return;
  $("#paper").empty().append(sheets);
  setText($("#paper-note"), note);
  $form.find("button").prop("disabled", sheets.length === 0);
}

function redraw() {
  drawing = drawSheets();
}

/** @param {{id: string, name: string}[]} classes */
function offerClasses(classes) {
  const each = classes.map(({ id, name }) => [id, t("Each student’s own, for {name}", { name })]);
  drawOptions($class, [["", t("The same for everyone")], ...each]);
}

async function arrive() {
  const address = new URLSearchParams(location.hash.slice(1));
  const id = encodeURIComponent(address.get("list") || "none");
  const [desk, list] = await Promise.all([deskApi(), deskApi(`/lists/${id}/prompts`)]);
  const refusal = [desk, list].find(({ ok }) => !ok);
  const gone = t("This list was deleted, or it is on a desk that this browser does not have.");
  const isGone = ["not_found", "bad_token"].includes(refusal?.error);
  setText(show($("#no-list"), refusal), isGone ? gone : say(refusal));
  show($(".paper-columns"), !refusal);
  $("html").addClass("is-live");
  keepAddress();
  if (refusal) return;
  kept = { ...list, id };
  document.title = `${kept.title} · Wordroom`;
  setText($("#list-title"), kept.title);
  picker.draw(list.units, address.getAll("unit"));
  offerClasses(desk.classes);
  redraw();
}

payloadPanel();
$form.on("change", redraw);
onSubmit($form, async () => {
  await drawing;
  await Promise.allSettled([...$("#paper img")].map((image) => image.decode()));
  print();
});
$(window).on("hashchange", arrive);
arrive();
