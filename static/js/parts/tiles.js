import { drawList, setText } from "../dom.js";

const FEWEST_ACROSS = 6;
const MOST_ACROSS = 14;
// Unicode gives Georgian capitals, but its readers keep them for headlines.
const CASELESS = /\p{Script=Georgian}/u;

const widths = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    // A frame later, since the tiles' new height would count as another resize in this one.
    const tell = () => target.style.setProperty("--room", `${contentRect.width}px`);
    if (contentRect.width) requestAnimationFrame(tell);
  }
});

/**
 * A letter as its language's capital, unless that would make two letters of it, as with ß.
 * Young learners have it as it is written.
 */
export function capital(letter, language) {
  if ($("html").hasClass("is-young")) return letter;
  const upper = language ? letter.toLocaleUpperCase(language) : letter.toUpperCase();
  return upper.length === letter.length && !CASELESS.test(letter) ? upper : letter;
}

/** Mark something as written in the list's language, for voices, fonts and page translators. */
export function markLanguage($element, { language, direction }) {
  return $element.attr({ lang: language ?? null, dir: direction ?? "ltr", translate: "no" });
}

function splitIntoWords(tiles) {
  const words = [[]];
  for (const tile of tiles) {
    if (tile.letter === " ") words.push([]);
    else words.at(-1).push(tile);
  }
  return words.filter((word) => word.length);
}

/**
 * Draw `{letter, state, parts?}` tiles, sized so that the longest word fits on a line if it can.
 * `script` is `{language, direction}`, as a match has them.
 */
export function drawTiles($tiles, tiles, reading, script = {}) {
  const words = splitIntoWords(tiles);
  const across = Math.max(FEWEST_ACROSS, tiles.length / 2, ...words.map((word) => word.length));
  widths.observe($tiles[0]);
  $tiles.attr({ "aria-label": reading, dir: script.direction ?? "ltr", translate: "no" });
  $tiles.css({ "--across": Math.ceil(Math.min(across, MOST_ACROSS)), "--length": tiles.length });

  $tiles.toggleClass(
    "has-parts",
    tiles.some(({ parts }) => parts),
  );

  function drawTile($tile, { letter, state, parts }, index) {
    $tile.attr({ "data-state": state, "data-parts": parts?.length ?? null }).css("--place", index);
    if (parts) $tile.empty().append(parts.map((part) => $("<span>").text(part)));
    else setText($tile.children().remove().end(), capital(letter, script.language));
  }

  drawList($tiles, words, {
    template: "tile-word",
    // The reading is in the page's language, so only what is inside takes the word's.
    draw: ($word, word) =>
      drawList(markLanguage($word, script), word, { template: "tile", draw: drawTile }),
  });
}
