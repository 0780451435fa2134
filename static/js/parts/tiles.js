import { drawList, setText } from "../dom.js";
import { capital } from "../phrases.js";

const FEWEST_ACROSS = 6;
const MOST_ACROSS = 14;

function splitIntoWords(tiles) {
  const words = [[]];
  for (const tile of tiles) {
    if (tile.letter === " ") words.push([]);
    else words.at(-1).push(tile);
  }
  return words.filter((word) => word.length);
}

function drawTile($tile, { letter, state }, index) {
  setText($tile, capital(letter)).attr("data-state", state).css("--place", index);
}

/** Draw `{letter, state}` tiles, sized so that the longest word fits on a line if it can. */
export function drawTiles($tiles, tiles, reading) {
  const words = splitIntoWords(tiles);
  const across = Math.max(FEWEST_ACROSS, tiles.length / 2, ...words.map((word) => word.length));
  $tiles.attr("aria-label", reading).css("--across", Math.ceil(Math.min(across, MOST_ACROSS)));
  $tiles.css("--length", tiles.length);
  drawList($tiles, words, {
    template: "tile-word",
    draw: ($word, word) => drawList($word, word, { template: "tile", draw: drawTile }),
  });
}
