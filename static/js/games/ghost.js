import { drawList, fill, setText } from "../dom.js";
import { drawTiles } from "../parts/tiles.js";
import { count, fullStop } from "../phrases.js";

const MOST_SIDES_SHOWN = 4;

function tilesOf({ fragment, outcome }) {
  const tiles = [...(outcome?.fragment ?? fragment)].map((letter) => ({ letter, state: "played" }));
  if (!outcome) return [...tiles, { letter: "", state: "next" }];
  if (outcome.reason === "timeout") return [...tiles, { letter: "", state: "missed" }];
  tiles.at(-1).state = "missed";
  return tiles;
}

function hearts(lives, limit) {
  // The selector keeps a phone from turning the heart into an emoji.
  return limit > 5 ? `♥\uFE0E ${lives}` : "♥\uFE0E".repeat(lives) + "♡".repeat(limit - lives);
}

/** In a crowd, only the sides that matter now. The scoreboard has everybody's lives. */
function drawLives($list, { sides, mySide, onTurn, settings }) {
  const few = sides.length <= MOST_SIDES_SHOWN;
  drawList($list, few ? sides : sides.filter((side) => side === mySide || side === onTurn), {
    template: "lives-row",
    key: (side) => side.id,
    draw($row, side) {
      fill($row, { name: side.name, hearts: hearts(side.lives, settings.lives) });
      $row.find(".hearts").attr("aria-label", count(side.lives, "life", "lives"));
      $row.toggleClass("is-on-turn", side === onTurn);
    },
  });
}

export function readBoard({ fragment, outcome }) {
  const letters = [...(outcome?.fragment ?? fragment)];
  return letters.length ? `The fragment is ${letters.join(", ")}.` : "The fragment is empty.";
}

export function drawBoard($board, view) {
  const { match, settings } = view;
  drawTiles($board.find(".tiles"), tilesOf(match), readBoard(match));
  const reminder = `Don’t finish a word of ${settings.min_length} or more letters.`;
  setText($board.find(".clue"), match.outcome ? "" : reminder);
  drawLives($board.find(".lives"), view);
}

export function keyState() {
  return null;
}

/** A player's picture follows their own lives. An audience's follows the human most in danger. */
export function chances({ sides, mySide, settings }) {
  const living = sides.filter((side) => side.lives > 0);
  const humans = living.filter((side) => !side.bot);
  const [weakest] = (humans.length ? humans : sides).sort((a, b) => a.lives - b.lives);
  const side = mySide ?? weakest;
  return {
    used: settings.lives - side.lives,
    limit: settings.lives,
    won: false,
    label: `${side === mySide ? "You" : side.name}: ${count(side.lives, "life", "lives")} left`,
    pips: "",
  };
}

/** A word that the fragment could have become, and where a won position was let go. */
function lessonOf({ reason, fragment, example, slip }) {
  const before = reason === "timeout" ? fragment : fragment.slice(0, -1);
  const couldBe = before.includes("*") || !before ? "A possible word" : `A word from ${before}`;
  const sentences = [example && example !== fragment && `${couldBe}: ${example}`, slip?.message];
  return sentences.filter(Boolean).map(fullStop).join(" ");
}

export function verdict({ match: { outcome }, sides, mySide }) {
  const loser = sides.find((side) => side.id === outcome.loser);
  const mine = loser !== undefined && loser === mySide;
  return {
    headline:
      mine && loser.client_id ? "You lose a life" : `${loser?.name ?? "A player"} loses a life`,
    good: mySide ? !mine : Boolean(loser?.bot),
    lesson: lessonOf(outcome),
  };
}

export function recap(round) {
  const lesson = lessonOf(round);
  return { word: round.fragment, note: `${fullStop(round.message)} ${lesson}`, good: null, lesson };
}
