// @ts-check
// A test: the student's way through it, the count for the projector, and marks once released.

import { OFFLINE } from "../api.js";
import { accepted, confirmed, drawList, fill, setText, show } from "../dom.js";
import { t, tn } from "../i18n.js";
import { onDemand } from "../live.js";
import { drafts } from "../marks/drafts.js";
import { outOf } from "../marks/figures.js";
import { drawCorrections } from "../marks/own-marks.js";

export { otherBoards, turnsAreNews } from "../parts/own-board.js";

/** Whether the student has asked for the list of questions before reaching the last. */
let isLookingOver = false;

export const labels = {
  start: t("Start the test"),
  finish: t("End the test"),
  "finish-warning": t("Everyone’s answers are handed in as they are."),
  "rounds-label": t("Words"),
};

export const figure = () => ({ figure: "", unit: "" });
export const mayBeNamed = () => [];
export const needsReview = () => false;
export const texts = () => ({ round: "", game: t("Test") });
export const isSpoken = (/** @type {{type: string}} */ { type }) => type !== "answer_saved";

/** @param {{handed_in: number, sitting: number}} test */
export const handedIn = ({ handed_in: count, sitting: total }) =>
  t("{count} of {total} handed in", { count, total });

/** @param {View} view */
export function flags({ match, state, me }) {
  const isPlaying = state.phase === "playing";
  const isSitting = match !== null && !match.finished;
  const looksOver = isSitting && (isLookingOver || match.at_end);
  return {
    "own-board": true,
    "shared-turns": false,
    board: isSitting && !looksOver,
    "looking-over": looksOver,
    finished: isPlaying && me !== null && !isSitting,
    onlooker: isPlaying && me === null,
    dictation: state.test?.pace === "host",
    "own-words": false,
    rounds: false,
    standings: false,
  };
}

/** @param {View} view */
export function clock({ state, settings, pause }) {
  if (state.phase !== "playing" || typeof state.ends_ms !== "number") return null;
  const total = Math.max(settings.minutes * 60000, state.ends_ms);
  return { left: state.ends_ms, total, running: pause === null, urgent: false, inMinutes: true };
}

/** @param {View} view */
export function banner({ match: { round, rounds, answer }, state }) {
  const headline = t("Word {round} of {rounds}", { round, rounds });
  if (state.test.pace !== "host") return { mood: "open", headline, detail: "" };
  const saved = t("Saved: {answer}", { answer });
  return { mood: "open", headline, detail: answer ? saved : t("Listen, and type the word.") };
}

/** @param {View} view */
function standingOf({ state: { test } }) {
  const { result, is_in: isIn } = test;
  if (result) return { headline: outOf(result.mark, result.out_of), message: "" };
  if (isIn) return { headline: t("Handed in"), message: t("You will get your mark later.") };
  return { headline: t("You have no test to sit"), message: "" };
}

/** @param {View} view */
export function ending(view) {
  const { test } = view.state;
  const plain = { outcome: "none", placing: "", message: "", recap: "", stats: [] };
  if (view.me && (test.result || test.is_in)) return { ...plain, ...standingOf(view) };
  return { ...plain, headline: t("The test is over"), recap: view.me ? "" : handedIn(test) };
}

/** @param {{round: number, rounds: number, answered: number[]}} match */
function drawSheet({ round, rounds, answered }) {
  const done = new Set(answered);
  $(".exam-steps .meter > *").css("--share", done.size / rounds);
  $("#exam-back").prop("disabled", round === 1);
  if ($("#exam-sheet").prop("hidden")) return;
  const headline = t("{count} of {total} answered", { count: done.size, total: rounds });
  const numbers = Array.from({ length: rounds }, (_, index) => index + 1);
  drawList(fill($("#exam-sheet"), { headline }).find(".exam-numbers"), numbers, {
    template: "exam-number",
    key: (/** @type {number} */ number) => number,
    draw(/** @type {JQuery} */ $button, /** @type {number} */ number) {
      const isDone = done.has(number);
      const label = isDone
        ? t("Word {number}: answered", { number })
        : t("Word {number}: not answered", { number });
      setText($button, number).attr({ "aria-label": label, "data-answered": String(isDone) });
    },
  });
}

/**
 * @param {Connection} room
 * @param {() => Promise<boolean>} flush
 */
function bindSheet(room, flush) {
  /**
   * @param {string} command
   * @param {object} [fields]
   */
  const send = async (command, fields) =>
    accepted((await flush()) ? await room.send(command, fields) : OFFLINE);

  /** @param {boolean} isWanted */
  function lookOver(isWanted) {
    isLookingOver = isWanted;
    room.redraw();
  }

  $("#exam-back").on("click", () => send("go_to", { number: room.state.match.round - 1 }));
  $("#exam-on").on("click", () => send("skip", { turn: room.state.match.turn?.id }));
  $("#exam-look-over").on("click", () => flush().then(() => lookOver(true)));
  $(".exam-numbers").on("click", "button", async (/** @type {any} */ { currentTarget }) => {
    if (await send("go_to", { number: Number(currentTarget.dataset.key) })) lookOver(false);
  });
  $("#hand-in").on("click", async () => {
    const { rounds, answered } = room.state.match;
    const blank = rounds - answered.length;
    const question = tn("{count} word has no answer.", "{count} words have no answer.", blank);
    if (blank === 0 || (await confirmed(question, t("Hand in")))) await send("hand_in");
  });
}

async function loadHostsParts() {
  return (await import("../host/test.js")).loadParts();
}

/** @param {Connection} room */
export function start(room) {
  const { draw: drawDrafts, flush } = drafts(room);
  const isInstructor = (/** @type {View} */ view) => view.isInstructor;
  const drawHost = onDemand("test-controls", isInstructor, loadHostsParts)(room);
  bindSheet(room, flush);

  return (/** @type {View} */ view) => {
    const { match, state } = view;
    drawDrafts(view);
    if (!match || match.finished) isLookingOver = false;
    $("#ready-check").toggleClass(
      "would-repeat",
      view.results !== null && view.settings.mode === "test",
    );
    drawHost(view);
    if (!state.test) return;
    const { handed_in: count, sitting, pace } = state.test;
    // In a dictation, nobody hands in before the end.
    const headline = pace === "host" ? t("Listen, and type the word.") : handedIn(state.test);
    fill($("#exam-count"), { headline });
    $("#exam-count .meter > *").css("--share", sitting ? count / sitting : 0);
    if (!view.me) return;
    fill($("#exam-handed-in"), standingOf(view));
    const corrections = state.test.result?.corrections ?? [];
    drawCorrections(show($("#corrections"), corrections.length).find("ul"), corrections);
    if (match) drawSheet(match);
  };
}
