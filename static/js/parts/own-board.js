// What a race and a practice share: each player works through a deck, on a board of their own.

import { t, tn } from "../i18n.js";
import { endBreak as askForNextWord } from "../modes/turns.js";

const GLANCE_MS = 900;
const READING_MS = 2200;

/** Whether the deck's last word is still on show, though the deck is done. */
let isLingering = false;

export const turnsAreNews = false;

export function hasFinished({ match }) {
  return Boolean(match?.finished) && !isLingering;
}

function movesOnByItself({ match, pause }) {
  return match?.outcome?.result === "knew" && !pause;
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
  };
}

export function texts({ match }) {
  return { round: "", next: match?.finished ? t("See how you did") : t("Next word") };
}

export function headlineOf({ round, rounds, returning }) {
  return returning ? t("Another try") : t("Word {round} of {rounds}", { round, rounds });
}

/** How a word ended, without its points. Only a word that was known is praised. */
export function verdict({ match: { outcome, clue, strikes } }) {
  const detail = outcome.again ? t("It will come back.") : "";
  if (outcome.result === "missed") return { headline: t("Not this time"), good: false, detail };
  if (outcome.result === "helped") {
    const headline = tn("Solved with {count} strike", "Solved with {count} strikes", strikes);
    return { headline, good: null, detail };
  }
  const praise = clue ? t("You knew it!") : t("Solved!");
  return { headline: outcome.try > 1 ? t("Now you know it!") : praise, good: true, detail };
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
    const { match, myStanding } = view;
    if (!match?.finished) isLingering = match !== null;
    if (movesOnByItself(view) && !hasFinished(view)) {
      timer ??= setTimeout(moveOn, match.outcome.note ? READING_MS : GLANCE_MS);
    } else {
      clearTimeout(timer);
      timer = null;
    }
    if (!match) return;
    const met = match.round - (match.outcome || match.returning ? 0 : 1);
    $(".deck-meter > *").css("--share", (myStanding?.done ?? met) / match.rounds);
  };
}
