// What a race and a practice share: each player works through a deck, on a board of their own.

import { t, tn } from "../i18n.js";
import { endBreak as askForNextWord } from "../modes/turns.js";

const GLANCE_MS = 900;
const READING_MS = 2200;

/** Whether the deck's last word is still on show, though the deck is done. */
let isLingering = false;

export const turnsAreNews = false;
export const otherBoards = ["question"];

export function hasFinished({ match }) {
  return Boolean(match?.finished) && !isLingering;
}

function movesOnByItself({ match, pause }) {
  return isClean(match) && !pause;
}

function isClean(match) {
  return Boolean(match?.outcome?.solved) && match.strikes === 0 && match.outcome.wrong.length === 0;
}

export function needsReview(view) {
  return view.results !== null || Boolean(view.match?.finished);
}

export function flags(view) {
  const { match, results, turn } = view;
  const [finished, quick] = [hasFinished(view), movesOnByItself(view)];
  return {
    "own-board": true,
    "shared-turns": false,
    board: match !== null && !finished,
    finished,
    onlooker: view.state.phase === "playing" && view.state.match === null,
    // The keys stay through a quick break, so that a phone's own keyboard stays open too.
    inputs: turn !== null || quick,
    break: match?.outcome && !view.pause && !quick,
    "may-end-break": true,
    "own-words": finished || results !== null,
    rounds: false,
    hint: Boolean(match?.question.begins) && !match.outcome,
    stakes: view.settings.ask === "stakes",
    listening: view.settings.ask === "listen",
  };
}

export function texts({ match }) {
  return {
    round: "",
    next: match?.finished ? t("See how you did") : t("Next word"),
    hint: t("It begins with {letters}…", { letters: match?.question.begins }),
  };
}

export function headlineOf({ round, rounds, returning, run }) {
  if (run > 1) return tn("{count} in a row!", "{count} in a row!", run);
  if (run !== undefined) return returning ? t("This one again") : t("A new word");
  return returning ? t("This one again") : t("Word {round} of {rounds}", { round, rounds });
}

function praise({ result, try: go }, { question, picture, audio }) {
  if (result !== "knew") return t("That’s right!");
  const isPuzzle = question.kind === "hangman" && !(question.clue || picture || audio);
  if (isPuzzle) return t("Solved!");
  return go > 1 ? t("Now you know it!") : t("You knew it!");
}

function withSlips({ question, strikes }) {
  if (question.kind !== "hangman") return t("Right at the second go");
  if (strikes === 0) return t("Nearly: look at the spelling");
  return tn("Solved with {count} strike", "Solved with {count} strikes", strikes);
}

/** How a word ended, without its points. Only an answer with nothing wrong in it is praised. */
export function verdict({ match }) {
  const { outcome } = match;
  const detail = outcome.again && !isClean(match) ? t("It will come back.") : "";
  if (isClean(match)) return { headline: praise(outcome, match), good: true, detail };
  if (outcome.solved) return { headline: withSlips(match), good: null, detail };
  const headline = outcome.verdict === "nearly" ? t("So close!") : t("Not this time");
  return { headline, good: false, detail };
}

export async function endBreak(room) {
  if (!room.state?.match?.finished) return askForNextWord(room);
  isLingering = false;
  room.redraw();
  return { ok: true };
}

/** The part that moves on after a known word, and fills the meter under the banner. */
export function deck(room) {
  let timer = null;

  async function moveOn() {
    await endBreak(room);
    timer = null;
    // If that did not get through, drawing again tries again.
    room.redraw();
  }

  return (view) => {
    const { match } = view;
    if (!match?.finished) isLingering = match !== null;
    if (movesOnByItself(view) && !hasFinished(view)) {
      timer ??= setTimeout(moveOn, match.outcome.note ? READING_MS : GLANCE_MS);
    } else {
      clearTimeout(timer);
      timer = null;
    }
    if (!match) return;
    $(".deck-meter > *").css("--share", match.done / match.rounds);
  };
}
