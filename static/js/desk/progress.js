// A class's progress: the report for a list or a match, with the trends and the next thing to play.

import { accepted, drawList, fill, fromTemplate, setText, show } from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { download, fetchPrivate, keepFresh } from "../report/fetching.js";
import { percent } from "../report/figures.js";
import { Report } from "../report/report.js";
import { deskKey } from "./key.js";
import { day, details, drawOptions, modeName, onPress } from "./parts.js";
import { race } from "./rooms.js";

const MOST_COLUMNS = 30;
const SPARKLINE = { left: 3, width: 58, floor: 17, height: 14 };

function shareOf({ knew, tried }) {
  return knew / tried;
}

function drawSparkline($cell, trend) {
  const shares = trend.filter(({ tried }) => tried > 0).map(shareOf);
  if (shares.length === 0) return $cell.empty();
  const { left, width, floor, height } = SPARKLINE;
  const points = shares.map((share, index) => {
    const along = shares.length > 1 ? index / (shares.length - 1) : 1;
    return [left + along * width, floor - share * height];
  });
  const [cx, cy] = points.at(-1);
  const $line = fromTemplate("sparkline").attr("aria-label", shares.map(percent).join(" → "));
  $line.find("polyline").attr("points", points.join(" "));
  $line.find("circle").attr({ cx, cy });
  $cell.empty().append($line).attr("title", $line.attr("aria-label"));
}

function drawClassTrend(matches) {
  const played = matches.filter(({ tried }) => tried > 0).slice(-MOST_COLUMNS);
  drawList(show($("#class-trend"), played.length > 1).find("ol"), played, {
    template: "match-column",
    key: ({ id }) => id,
    draw($column, match) {
      const share = shareOf(match);
      fill($column, { share: percent(share), day: day(match.at), mode: modeName(match.mode) });
      $column
        .attr("title", match.title)
        .find(".column > span")
        .css("height", `${share * 100}%`);
    },
  });
}

function titleOf({ title }) {
  return title ?? t("Own list");
}

function matchName(match) {
  return details(day(match.at), modeName(match.mode), match.open && t("Open now"));
}

export class Progress {
  #report = new Report({
    basis: "last",
    drawTrend: ($cell, { client_id }) => drawSparkline($cell, this.#trends.get(client_id) ?? []),
  });
  #trends = new Map();
  #classId;
  /** A list's key, "" for all lists, or null until there is a latest one to start from. */
  #list = null;
  #match = "";
  /** What is on the page: the server's reply, with the query that asked for it. */
  #shown = null;
  #latestRequest = 0;

  constructor() {
    $("#progress-list").on("change", ({ target }) => this.#choose(target.value, ""));
    $("#progress-match").on("change", ({ target }) => this.#choose(this.#list, target.value));
    onPress($("#progress-tools"), "#race-hardest", () => this.#raceOnHardest());
    onPress($("#progress-tools"), "#progress-workbook", async () => {
      const name = `${details($("#class-name").text(), this.#chosenList()?.title)}.xlsx`;
      accepted(await download(this.#path("report.xlsx"), deskKey(), name));
    });
    keepFresh(
      async () => (await this.fetch(this.#classId))(),
      () => $(".progress-panel").is(":visible") && this.#shown?.matches.some(({ open }) => open),
    );
  }

  /** Resolves to a function that draws what was fetched, unless something newer has been. */
  async fetch(classId) {
    const request = ++this.#latestRequest;
    if (classId !== this.#classId) {
      [this.#classId, this.#list, this.#match, this.#shown] = [classId, null, "", null];
    }
    const reply = await this.#fetchChosen(request);
    return () => request === this.#latestRequest && this.#draw(reply);
  }

  async #fetchChosen(request) {
    const get = (path) => fetchPrivate(path, deskKey());
    if (this.#list === null) {
      const all = await get(this.#path("progress"));
      if (!all.ok || all.lists.length === 0 || request !== this.#latestRequest) return all;
      this.#list = all.lists[0].key;
    }
    const query = this.#path("report.json");
    const [progress, report] = await Promise.all([get(this.#path("progress", "")), get(query)]);
    if (!progress.ok || !this.#match) return report.ok ? { ...progress, report, query } : report;
    const ofMatch = await get(this.#path("progress"));
    const failed = [report, ofMatch].find(({ ok }) => !ok);
    return failed ?? { ...progress, hardest: ofMatch.hardest, report, query };
  }

  #path(name, match = this.#match) {
    const filter = match ? { match } : this.#list ? { list: this.#list } : {};
    return `desk/classes/${this.#classId}/${name}?${new URLSearchParams(filter)}`;
  }

  async #choose(list, match) {
    [this.#list, this.#match] = [list, match];
    (await this.fetch(this.#classId))();
  }

  #chosenList() {
    return this.#shown.lists.find(({ key }) => key === this.#list);
  }

  #draw(reply) {
    const $status = setText($("#progress-status"), reply.ok ? "" : say(reply));
    const hasPlayed = Boolean(reply.report);
    show($("#no-progress"), reply.ok && !hasPlayed);
    if (!hasPlayed) {
      // What failed to refresh may stay, but not what belongs to another class.
      if (!reply.ok && this.#shown) return;
      show($("#progress-tools, #class-trend"), false);
      return this.#report.hide();
    }
    const steady = reply.query === this.#shown?.query;
    this.#shown = reply;
    this.#trends = new Map(reply.students.map(({ id, trend }) => [id, trend]));
    this.#drawTools();
    drawClassTrend(this.#match ? [] : reply.matches);
    const report = { ...reply.report, language: this.#chosenList()?.language };
    if (!this.#report.show(report, { steady }))
      setText($status, t("Nobody has finished a word yet."));
  }

  #drawTools() {
    const { lists, matches, hardest } = this.#shown;
    const listChoices = lists.map((list) => [list.key, titleOf(list)]);
    const matchChoices = matches.map((match) => {
      return [match.id, details(matchName(match), !this.#list && titleOf(match))];
    });
    drawOptions($("#progress-list"), [...listChoices, ["", t("All lists")]], this.#list);
    drawOptions(
      $("#progress-match"),
      [["", t("All matches")], ...matchChoices.reverse()],
      this.#match,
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
    const { hardest } = this.#shown;
    const list = this.#chosenList();
    const languages = new Set(hardest.map(({ language }) => language));
    return race(this.#classId, {
      words: hardest.map(({ word, clue, note, also }) => ({ word, clue, note, also })),
      title: list?.title ?? t("The hardest words"),
      list_id: list?.list_id ?? undefined,
      language: languages.size === 1 ? hardest[0].language : null,
    });
  }
}
