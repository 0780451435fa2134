// @ts-check
// The lobby sets stakes aside while its list has no clues, and brings them back with one that has.

import { mayAsk } from "./options.js";
import { STAKES, WITHOUT_CLUES } from "./suggested.js";

/** A room opens on a list that has no clues, and whose words are meant to be guessed. */
const OPENING = { wordlist: "easy", ask: "hangman" };

/** @type {string | null} */
let insteadOfStakes = null;

/**
 * What must change in `settings`, so that stakes wait for the teacher's own list.
 * @param {{mode: string, ask: string, wordlist: string}} settings
 */
export function holdStakesBack(settings) {
  const isForStakes = settings.ask === STAKES.ask && mayAsk(STAKES.ask, settings);
  if (!isForStakes || settings.wordlist !== OPENING.wordlist) return null;
  insteadOfStakes = OPENING.ask;
  return { ask: OPENING.ask };
}

/** The teacher has chosen the questions, so no list changes them back. */
export function keepQuestions() {
  insteadOfStakes = null;
}

/**
 * Call it when the room has another list.
 * @param {Connection} room
 */
export async function suitQuestions(room) {
  const settings = room.state?.settings ?? {};
  if (!mayAsk(STAKES.ask, settings)) return;
  if (settings.ask === insteadOfStakes) await room.send("settings", STAKES);
  else if (settings.ask !== STAKES.ask) return;
  const { asked = {}, total } = await room.send("fallbacks");
  const lacksClues = Object.values(asked).reduce((sum, count) => sum + count, 0) === total;
  insteadOfStakes = lacksClues ? WITHOUT_CLUES.ask : null;
  if (lacksClues) await room.send("settings", WITHOUT_CLUES);
}
