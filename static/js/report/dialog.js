// The report in the host's room. It opens only on request, since this page may be on a projector.

import { loadStyles, setText, show } from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { download, fetchPrivate, keepFresh } from "./fetching.js";
import { Report } from "./report.js";

const REFRESH_MS = 4000;
let dialog;

export async function openReport(room) {
  await loadStyles("report");
  dialog ??= new ReportDialog(room);
  dialog.open();
}

export function fetchReport({ code, token }) {
  return fetchPrivate(`rooms/${code}/report.json`, token);
}

export function drawReplay($button, { report }) {
  const count = report?.to_replay ?? 0;
  const label = tn("Replay {count} word", "Replay {count} words", count);
  setText(show($button, count > 0).find("span"), label);
}

function whyEmpty({ words }, { phase }) {
  if (phase !== "playing") return t("No word of a list was played. The CSV file has the scores.");
  return words.length ? t("Nobody has finished a word yet.") : t("There is no word to report on.");
}

class ReportDialog {
  #element = document.getElementById("report-dialog");
  #report = new Report({ basis: "first" });
  #room;
  #phase;
  #latestRequest = 0;

  constructor(room) {
    this.#room = room;
    room.on("change", () => this.#element.open && this.#follow());
    keepFresh(
      REFRESH_MS,
      () => this.#element.open && room.state.phase === "playing",
      () => this.#load({ steady: true }),
    );
    $(this.#element)
      .on("click", "[data-download]", ({ currentTarget }) => {
        this.#download(currentTarget.dataset.download);
      })
      .on("click", "[data-replay]", () => this.#element.close())
      .on("close", () => $("html").removeClass("is-reporting"));
  }

  open() {
    if (this.#element.open) return;
    this.#report.hide();
    this.#tell(t("Fetching the report…"));
    this.#phase = null;
    this.#element.showModal();
    $("html").addClass("is-reporting"); // so that only the report prints
    this.#follow();
  }

  #follow() {
    const { state } = this.#room;
    if (!state.report) return this.#element.close();
    drawReplay($(this.#element).find("[data-replay]"), state);
    show($("#report-live"), state.phase === "playing");
    show($("[data-download=csv]"), state.phase !== "playing"); // it has the final standings
    if (state.phase === this.#phase) return;
    this.#phase = state.phase;
    this.#load({ steady: false });
  }

  async #load(options) {
    const request = ++this.#latestRequest;
    const reply = await fetchReport(this.#room);
    if (request !== this.#latestRequest) return;
    if (!reply.ok) return this.#tell(say(reply));
    setText($("#report-subject"), reply.title);
    this.#tell(this.#report.show(reply, options) ? "" : whyEmpty(reply, this.#room.state));
  }

  async #download(ending) {
    const { code, token } = this.#room;
    const name = `wordroom-${code}.${ending}`;
    const reply = await download(`rooms/${code}/report.${ending}`, token, name);
    if (!reply.ok) this.#tell(say(reply));
  }

  #tell(message) {
    setText($("#report-status"), message);
  }
}
