// Practice: sets of words with no clock and no ranking, and what each student knows of the list.

import { accepted, drawList, fill, setText, show } from "../dom.js";
import { language, t, tn } from "../i18n.js";
import * as ownBoard from "../parts/own-board.js";
import { byName } from "../standing.js";
import { endBreak as askForAnotherSet } from "./turns.js";

export { endBreak, otherBoards, turnsAreNews, verdict } from "../parts/own-board.js";

const REVIEW_MS = 10 * 60 * 1000;
const KINDS = ["known", "learning", "unseen"];
const DAY = { weekday: "long", day: "numeric", month: "long" };
// With the time, since a student may be in another time zone than the instructor.
const CLOSING = new Intl.DateTimeFormat(language, { ...DAY, hour: "numeric", minute: "2-digit" });
// It closes a second before midnight, which a slow reply must not turn into the next day.
const MARGIN_MS = 30 * 1000;

export const labels = {
  start: t("Open the practice"),
  finish: t("Close the practice"),
  "finish-warning": t("Students can no longer practise here. What they have done is kept."),
  "rounds-label": t("Words in a set"),
};

export function lobbyStatus({ isHost, settings, state }) {
  if (!isHost) {
    return state.phase === "lobby"
      ? t("The host has yet to open the practice.")
      : t("This practice has closed.");
  }
  return t("Students can come at any time until the end of {day}. Nobody needs to be here yet.", {
    day: lastDay(settings),
  });
}

/** Of a practice that opened now, by the calendar of the room's time zone. */
function lastDay({ days, time_zone: zone }) {
  const day = new Date(new Date().toLocaleString("en", zone === "auto" ? {} : { timeZone: zone }));
  day.setDate(day.getDate() + days);
  return day.toLocaleDateString(language, DAY);
}

/** When this page saw the last set end: never, if it was opened since. */
let setEndedAt = 0;

/** Yesterday's words must not be on the screen just before they are asked again. */
export function needsReview(view) {
  if (view.match && !view.match.finished) setEndedAt = Infinity;
  else setEndedAt = Math.min(setEndedAt, Date.now());
  const isRecent = Date.now() - setEndedAt < REVIEW_MS;
  return ownBoard.needsReview(view) && (view.results !== null || isRecent);
}

export const clock = () => null;
export const figure = () => ({ figure: "", unit: "" });

export function flags(view) {
  return { ...ownBoard.flags(view), standings: false, "in-sets": true };
}

export const texts = (view) => ({ ...ownBoard.texts(view), game: t("Practice") });

export function banner({ match }) {
  return { mood: "open", headline: ownBoard.headlineOf(match), detail: t("Take your time.") };
}

export function ending() {
  const headline = t("This practice has closed");
  return { outcome: "none", headline, placing: "", message: "", recap: "", stats: [] };
}

/** Fill the meter in `$element` and, where it has one, its legend. */
function drawKnowledge($element, counts, { inPercent } = {}) {
  for (const kind of KINDS) {
    const share = counts.total ? counts[kind] / counts.total : 0;
    $element.find(`.meter .${kind}`).css("--share", share);
    const percent = share.toLocaleString(language, { style: "percent" });
    fill($element, { [kind]: inPercent ? percent : counts[kind] });
  }
}

function drawStudent({ known, total, ...rest }) {
  const headline =
    known === total
      ? t("You know the whole list!")
      : tn("You know {known} of {count} word", "You know {known} of {count} words", total, {
          known,
        });
  drawKnowledge(fill($("#practice-done"), { headline }), { known, total, ...rest });
}

function drawClass({ state }) {
  const students = state.practice?.students ?? [];
  const sum = (name) => students.reduce((total, student) => total + student[name], 0);
  const counts = Object.fromEntries([...KINDS, "total"].map((name) => [name, sum(name)]));
  const joined = state.practice?.practising ?? students.length;
  fill($("#practice"), {
    joined: tn("{count} student has joined", "{count} students have joined", joined),
  });
  drawKnowledge(show($("#class-knowledge"), students.length > 0), counts, { inPercent: true });
}

function drawStudents({ state, hasControls }, pins) {
  const students = state.practice?.students ?? [];
  show($("#practice-students"), students.length > 0);
  $("#show-pins").attr("aria-pressed", pins !== null);
  drawList($("#students"), byName(students), {
    template: "student-row",
    key: (student) => student.client_id,
    draw($row, student) {
      const { client_id, name, known, total, sets } = student;
      const pin = pins?.find((each) => each.client_id === client_id)?.pin;
      fill($row, {
        name,
        note: tn(
          "{known} of {total} known · {count} set",
          "{known} of {total} known · {count} sets",
          sets,
          { known, total },
        ),
        pin,
      });
      const label = t("Rename or remove {name}", { name });
      show($row.find(".manage"), hasControls).attr("aria-label", label);
      drawKnowledge($row, student);
    },
  });
}

export function start(room) {
  const drawDeck = ownBoard.deck(room);
  let pins = null;

  $("#another-set").on("click", async ({ detail: clicks }) => {
    if (clicks < 2) accepted(await askForAnotherSet(room));
  });
  setInterval(() => room.state?.match?.finished && room.redraw(), REVIEW_MS / 10);
  $("#show-pins").on("click", async () => {
    const reply = pins ? null : await room.send("pins");
    pins = reply && accepted(reply) ? reply.pins : null;
    room.redraw();
  });

  return (view) => {
    const { state } = view;
    drawDeck(view);
    if (state.phase !== "playing") return;
    const day = CLOSING.format(Date.now() + state.ends_ms - MARGIN_MS);
    setText($(".closing-day"), t("Open until {day}.", { day }));
    if (view.match) return drawStudent(state.practice);
    // Students join a practice for as long as it is open.
    show($(".invite"), true);
    drawClass(view);
    if (view.isHost) drawStudents(view, pins);
  };
}
