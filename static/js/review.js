// A player's own attempts. No update carries them, so the page asks at each break and ending.

let latest = { moment: null, words: null };

/** Names the break or ending on show, so that one's answer is never taken for another's. */
function momentOf({ phase, match, results }) {
  return JSON.stringify([phase, match?.round, match?.outcome?.word, results?.standings.length]);
}

/** The attempts, oldest first, or null until they have come. */
export function reviewOf(state) {
  return latest.moment === momentOf(state) ? latest.words : null;
}

export function reviewLanguage() {
  return latest.language ?? null;
}

export function forgetReview() {
  latest = { moment: null, words: null };
}

export async function askForReview(room) {
  const moment = momentOf(room.state);
  if (latest.moment === moment) return;
  const asked = { moment, words: null };
  latest = asked;
  // Without an answer, the page tells only what everyone is told.
  const { words = [], language } = await room.send("review");
  Object.assign(asked, { words, language });
  room.redraw();
}
