// Each game has one template, which draws the parts "card", "how", "board" and "moves", and one
// script, games/KEY.js, which exports:
//
//   drawBoard($board, view)  draw the "board" part of its template
//   readBoard(match)         the board in words, for a screen reader
//   keyState(match, letter)  "hit" or "miss" for a key that is used up, or else null
//   chances(view)            {used, limit, won, label, pips}, for the scene and its gauge
//   verdict(view)            {headline, good, lesson}, for the break after a round
//   recap(round)             {word, note, good, lesson}, for the list of rounds played
//   summary(results)         optional: a sentence about the whole match

const keys = [...$(".board[data-for-game]:has(*)")].map((board) => board.dataset.forGame);
const scripts = await Promise.all(keys.map((key) => import(`./games/${key}.js`)));

export const games = Object.fromEntries(keys.map((key, index) => [key, scripts[index]]));

export function boardOf(key) {
  return $(`.board[data-for-game="${key}"]`);
}
