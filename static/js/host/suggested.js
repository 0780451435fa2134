// The settings that each mode starts from when it is chosen on a page.

export const SUGGESTED = {
  turns: { rounds: 5, lives: 3, turn_seconds: 20, break_seconds: 5 },
  race: { rounds: 20 },
  practice: { rounds: 10 },
  whiteboard: { rounds: 5, lives: 3 },
  // Every table waits for the slowest, so its matches are short.
  tournament: { rounds: 2, lives: 2, turn_seconds: 15, break_seconds: 8 },
};

/** How a class is asked, until its desk has played that mode and so remembers a way. */
export const FIRST_ASKED = { race: { ask: "stakes" }, practice: { ask: "mixed" } };
export const modesPlayed = new Set();

/** Stakes are laid on a clue, so a race on a list that has none is asked another way. */
export const WITHOUT_CLUES = { ask: "listen" };
/** A room opens on a list that has no clues, and whose words are meant to be guessed. */
const OPENING = { wordlist: "easy", ask: "hangman" };
let insteadOfStakes = null;

/** What must change in `settings`, so that stakes wait for the teacher's own list. */
export function holdStakesBack({ mode, ask, wordlist }) {
  if (mode !== "race" || ask !== FIRST_ASKED.race.ask || wordlist !== OPENING.wordlist) return null;
  insteadOfStakes = OPENING.ask;
  return { ask: OPENING.ask };
}

/** The teacher has chosen the questions, so no list changes them back. */
export function keepQuestions() {
  insteadOfStakes = null;
}

/** Call it when the room has another list. */
export async function suitQuestions(room) {
  const { mode, ask } = room.state?.settings ?? {};
  if (mode !== "race") return;
  if (ask === insteadOfStakes) await room.send("settings", FIRST_ASKED.race);
  else if (ask !== FIRST_ASKED.race.ask) return;
  const { asked = {}, total } = await room.send("fallbacks");
  const lacksClues = Object.values(asked).reduce((sum, count) => sum + count, 0) === total;
  insteadOfStakes = lacksClues ? WITHOUT_CLUES.ask : null;
  if (lacksClues) await room.send("settings", WITHOUT_CLUES);
}
