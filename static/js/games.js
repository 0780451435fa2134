// Each game has one template, which draws the parts "card", "how", "board" and "moves", and one
// script, games/KEY.js, which exports:
//
//   drawBoard($board, view)  draw the "board" part of its template
//   readBoard(match)         the board in words, for a screen reader
//   keyState(match, letter)  "hit" or "miss" for a key that is used up, or else null
//   chances(view)            {used, limit, won, label, pips}, for the scene and its gauge, or null
//   verdict(view)            {headline, good, message?, lesson?}, for the break after a round
//   recap(round)             {word, note, good, lesson}, for the list of rounds played
//
// It may also export any of GAME_DEFAULTS. A move is `[command, fields]`.

import { say, t } from "./i18n.js";
import { capital } from "./parts/tiles.js";

export const GAME_DEFAULTS = {
  /** Fetch whatever else it needs before it can be drawn. */
  async prepare() {},
  /** Flags of its own, for `data-when`. */
  flags: (_view) => ({}),
  /** The move that a key makes, tapped or typed, or null for none. */
  keyMove: (letter, _view) => ["letter", { letter }],
  /** Whether the keys are on show for this turn. */
  usesKeys: (_view) => true,
  /** Set up the "moves" part, once. `play(...move)` resolves to whether the move was accepted. */
  bindMoves(_$moves, _play, _room) {},
  drawMoves(_$moves, _view) {},
  /** The banner, `{headline?, detail?}`, where "Your turn!" or "Ben’s turn" would not do. */
  prompt: (_view) => ({}),
  /** A word or two for a vote, `{kind, text}` or a row of the ballot. */
  nameMove: ({ kind, text, letter }, { match }) =>
    kind === "letter" ? capital(text ?? letter, match.language) : kind,
  /** The types of payload that the line under the board tells, and how it words one. */
  moveTypes: ["letter", "guess", "skip"],
  tellMove: (payload, { names }) => say(payload, names),
  /** Tiles for a small picture of the board, where several are on show at once. */
  smallBoard: (_match) => [],
  /** Whether `review` has a player's own attempts to show. */
  reviewed: false,
  /** What to call each of the game's statistics. */
  statLabels: { timeouts: t("Timeouts") },
  /** A sentence about the whole match. */
  summary: (_results) => "",
};

export function boardOf(key) {
  return $(`.board[data-for-game="${key}"]`);
}

export function movesOf(key) {
  return $(`.moves[data-for-game="${key}"]`);
}
