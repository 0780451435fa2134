// The on-screen keys. Anyone sees them; moves.js makes them play.

import { drawList, setText } from "../dom.js";
import { t } from "../i18n.js";
import { characters } from "../phrases.js";
import { capital, markLanguage } from "./tiles.js";

const LATIN = "abcdefghijklmnopqrstuvwxyz";
const FEWEST_COLUMNS = 9;
const MOST_COLUMNS = 11;
const COLUMNS_OF_LARGE_KEYS = 7;

function spoken(letter, state) {
  if (state === "hit") return t("{letter}, in the word", { letter });
  if (state === "miss") return t("{letter}, not in the word", { letter });
  return state === "voted" ? t("{letter}, your vote", { letter }) : letter;
}

/** Three rows if they fit. On a phone, young learners have more rows, of wider keys. */
function columnsFor(cells, { young }) {
  const isUpright = matchMedia("(orientation: portrait)").matches;
  if (young && isUpright) return Math.max(COLUMNS_OF_LARGE_KEYS, Math.ceil(cells / 5));
  const rows = Math.max(3, Math.ceil(cells / MOST_COLUMNS));
  return Math.max(Math.ceil(cells / rows), FEWEST_COLUMNS);
}

export function drawKeyboard({ state, match, game, vote, myTurn }) {
  const letters = characters(match.alphabet ?? LATIN);
  // With one cell to spare, for the box that opens a phone's own keyboard.
  const cells = letters.length + 1;
  const columns = columnsFor(cells, state);
  const $keyboard = markLanguage($("#keyboard"), match).toggleClass("is-mine", myTurn);
  $keyboard.css({ "--columns": columns, "--rows": Math.ceil(cells / columns) });
  drawList($keyboard, letters, {
    template: "key",
    key: (letter) => letter,
    draw($key, letter) {
      const used = game.keyState(match, letter);
      const look = used ?? (vote?.kind === "letter" && vote.text === letter ? "voted" : "free");
      const face = capital(letter, match.language);
      // A `disabled` key would drop the focus, and with it a keyboard player's place.
      setText($key, face).attr({
        "data-state": look,
        "aria-disabled": !myTurn || used !== null,
        "aria-label": spoken(face, look),
      });
    },
  });
}
