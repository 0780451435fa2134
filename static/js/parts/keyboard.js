// The on-screen keys. Anyone sees them; moves.js makes them play.

import { drawList, setText } from "../dom.js";
import { capital, characters } from "../phrases.js";

const SPOKEN = { hit: ", in the word", miss: ", not in the word", voted: ", your vote" };
const LATIN = "abcdefghijklmnopqrstuvwxyz";
const FEWEST_COLUMNS = 9;
const MOST_COLUMNS = 11;

export function drawKeyboard({ match, game, vote, myTurn }) {
  const letters = characters(match.alphabet ?? LATIN);
  // Three rows if they fit, with one cell to spare for the box that opens a phone's own keyboard.
  const columns = Math.ceil((letters.length + 1) / 3);
  const $keyboard = $("#keyboard").toggleClass("is-mine", myTurn);
  $keyboard.css("--columns", Math.min(Math.max(columns, FEWEST_COLUMNS), MOST_COLUMNS));
  drawList($keyboard, letters, {
    template: "key",
    key: (letter) => letter,
    draw($key, letter) {
      const used = game.keyState(match, letter);
      const state = used ?? (vote?.kind === "letter" && vote.text === letter ? "voted" : "free");
      // A `disabled` key would drop the focus, and with it a keyboard player's place.
      setText($key, capital(letter)).attr({
        "data-state": state,
        "aria-disabled": !myTurn || used !== null,
        "aria-label": capital(letter) + (SPOKEN[state] ?? ""),
      });
    },
  });
}
