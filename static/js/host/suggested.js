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
let wasForStakes = false;

/** Call it when the room has another list. */
export async function suitQuestions(room) {
  const { mode, ask } = room.state?.settings ?? {};
  if (mode !== "race") return;
  if (wasForStakes && ask === WITHOUT_CLUES.ask) await room.send("settings", FIRST_ASKED.race);
  else if (ask !== FIRST_ASKED.race.ask) return;
  const { asked = {}, total } = await room.send("fallbacks");
  wasForStakes = Object.values(asked).reduce((sum, count) => sum + count, 0) === total;
  if (wasForStakes) await room.send("settings", WITHOUT_CLUES);
}
