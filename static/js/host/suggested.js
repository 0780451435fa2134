// The settings that each mode starts from when it is chosen on a page.

export const SUGGESTED = {
  turns: { rounds: 5, lives: 3, turn_seconds: 20, break_seconds: 5 },
  race: { rounds: 20 },
  practice: { rounds: 10 },
  whiteboard: { rounds: 5, lives: 3 },
  // Every table waits for the slowest, so its matches are short.
  tournament: { rounds: 2, lives: 2, turn_seconds: 15, break_seconds: 8 },
};

export const STAKES = { ask: "stakes" };
/** Stakes are laid on a clue, so a list that has none is asked another way. */
export const WITHOUT_CLUES = { ask: "listen" };

/** How a class is asked, until its desk has played that mode and so remembers a way. */
export const FIRST_ASKED = { race: STAKES, practice: { ask: "mixed" } };
export const modesPlayed = new Set();
