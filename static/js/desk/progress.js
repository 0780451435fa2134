// A class's progress: the report for a list or a match, with the trends and the next thing to play.

import { accepted, setText, show } from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { download, fetchPrivate, keepFresh } from "../report/fetching.js";
import { Report } from "../report/report.js";
import { deskKey } from "./key.js";
import { day, details, drawOptions, modeName, onPress } from "./parts.js";
import { race } from "./rooms.js";
import { drawClassTrend, drawSparkline } from "./trends.js";

const REFRESH_MS = 15000;

function titleOf({ title }) {
  return title ?? t("Own list");
}

function matchName(match) {
  return details(day(match.at), modeName(match.mode), match.open && t("Open now"));
}

function pathOf(name, { classId, list, unit, match }) {
  const filter = new URLSearchParams(match ? { match } : list ? { list } : {});
  if (unit) filter.set("unit", unit);
  return `desk/classes/${classId}/${name}?${filter}`;
}

/**
 * A choice is `{classId, list, unit, match}`: "" means all of them, and a null `list` the latest.
 * The reply has no `report` if the class has played nothing.
 */
async function fetchProgress(choice) {
  const get = (name, changes) => fetchPrivate(pathOf(name, { ...choice, ...changes }), deskKey());
  if (choice.list === null) {
    const latest = await get("progress", { list: "latest" });
    if (!latest.lists?.length) return latest;
    // Puzzles and letters are in no progress, so a list that has only those opens on its match.
    const match = latest.matches.some(({ tried }) => tried > 0) ? "" : latest.matches.at(-1).id;
    return fetchProgress({ ...choice, list: latest.lists[0].key, match });
  }
  // The trends and the menu of matches are the whole list's, even while one match is shown.
  const wanted = [get("report.json"), get("progress", { match: "" })];
  const replies = await Promise.all(choice.match ? [...wanted, get("progress")] : wanted);
  const [report, ofList, { hardest } = ofList] = replies;
  return replies.find(({ ok }) => !ok) ?? { ...ofList, hardest, report, choice };
}

function whyEmpty({ matches, choice }) {
  return matches.length && !choice.match
    ? t("Puzzles, and letters alone, are not counted in progress. Choose a match to see them.")
    : t("Nobody has finished a word yet.");
}

export class Progress {
  #report = new Report({
    basis: "last",
    drawTrend: ($cell, { client_id }) => drawSparkline($cell, this.#trends.get(client_id) ?? []),
  });
  #trends = new Map();
  #choice = {};
  /** What is on the page, as `fetchProgress` gave it. */
  #shown = null;
  #latestRequest = 0;

  constructor() {
    $("#progress-list").on("change", ({ target }) =>
      this.#choose({ list: target.value, unit: "", match: "" }),
    );
    $("#progress-unit").on("change", ({ target }) =>
      this.#choose({ unit: target.value, match: "" }),
    );
    $("#progress-match").on("change", ({ target }) => this.#choose({ match: target.value }));
    onPress($("#progress-tools"), "#race-hardest", () => this.#raceOnHardest());
    onPress($("#progress-tools"), "#progress-workbook", async () => {
      const name = `${details($("#class-name").text(), this.#chosenList()?.title)}.xlsx`;
      accepted(await download(pathOf("report.xlsx", this.#shown.choice), deskKey(), name));
    });
    keepFresh(
      REFRESH_MS,
      () => $(".progress-panel").is(":visible") && this.#shown?.matches.some(({ open }) => open),
      () => this.#choose({}),
    );
  }

  /** Resolves to a function that draws what was fetched, unless something newer has been. */
  async fetch(classId) {
    const request = ++this.#latestRequest;
    if (classId !== this.#choice.classId) {
      this.#choice = { classId, list: null, unit: "", match: "" };
      this.#shown = null;
    }
    const reply = await fetchProgress(this.#choice);
    return () => request === this.#latestRequest && this.#draw(reply);
  }

  async #choose(changes) {
    this.#choice = { ...this.#choice, ...changes };
    const draw = await this.fetch(this.#choice.classId);
    draw();
  }

  #chosenList() {
    return this.#shown.lists.find(({ key }) => key === this.#shown.choice.list);
  }

  #draw(reply) {
    const $status = setText($("#progress-status"), reply.ok ? "" : say(reply));
    const hasPlayed = Boolean(reply.report);
    show($("#no-progress"), reply.ok && !hasPlayed);
    if (!hasPlayed) {
      // What failed to refresh may stay, but not what belongs to another class.
      if (!reply.ok && this.#shown) return this.#drawTools();
      show($("#progress-tools, #class-trend"), false);
      return this.#report.hide();
    }
    const steady = JSON.stringify(reply.choice) === JSON.stringify(this.#shown?.choice);
    this.#shown = reply;
    this.#choice = reply.choice;
    this.#trends = new Map(reply.students.map(({ id, trend }) => [id, trend]));
    this.#drawTools();
    drawClassTrend(reply.choice.match ? [] : reply.matches);
    const report = { ...reply.report, language: this.#chosenList()?.language };
    if (!this.#report.show(report, { steady })) setText($status, whyEmpty(reply));
  }

  #drawTools() {
    const { lists, units, matches, hardest, choice } = this.#shown;
    const listChoices = lists.map((list) => [list.key, titleOf(list)]);
    const matchChoices = matches.map((match) => {
      return [match.id, details(matchName(match), !choice.list && titleOf(match))];
    });
    drawOptions($("#progress-list"), [...listChoices, ["", t("All lists")]], choice.list);
    const hasUnits = Boolean(choice.unit || (choice.list && units.length > 1));
    const unitChoices = hasUnits
      ? [["", t("All units")], ...units.map((unit) => [unit, unit])]
      : [];
    drawOptions(show($("#progress-unit"), hasUnits), unitChoices, choice.unit);
    drawOptions(
      $("#progress-match"),
      [["", t("All matches")], ...matchChoices.reverse()],
      choice.match,
    );
    const chosen = $(".progress-filters :checked").get();
    setText($("#progress-subject"), details(...chosen.map((option) => option.text)));
    setText(
      show($("#race-hardest"), hardest.length > 0).find("span"),
      tn("Race on the hardest word", "Race on the {count} hardest words", hardest.length),
    );
    show($("#progress-tools"), true);
  }

  #raceOnHardest() {
    const { hardest, choice } = this.#shown;
    const list = this.#chosenList();
    const languages = new Set(hardest.map(({ language }) => language));
    return race(choice.classId, {
      words: hardest.map(({ language, known, seen, ...entry }) => entry),
      title: list?.title ?? t("The hardest words"),
      list_id: list?.list_id ?? undefined,
      language: languages.size === 1 ? hardest[0].language : null,
    });
  }
}
