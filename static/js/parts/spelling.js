// What a player wrote beside the word, with the difference marked.

import { show } from "../dom.js";
import { characters } from "../phrases.js";

/** The longest run of `[i, j]`, in order, at which `a[i]` and `b[j]` are the same. */
function sharedPlaces(a, b) {
  const longer = (x, y) => (x.length >= y.length ? x : y);
  let above = Array.from({ length: b.length + 1 }, () => []);
  for (const [i, mine] of a.entries()) {
    const row = [[]];
    for (const [j, theirs] of b.entries()) {
      const best = longer(above[j + 1], row[j]);
      row.push(mine === theirs ? longer(best, [...above[j], [i, j]]) : best);
    }
    above = row;
  }
  return above.at(-1);
}

/** Write `letters` into `$line`, each run of those not at `kept` places inside a `tag`. */
function write($line, letters, kept, tag) {
  const runs = [];
  for (const [place, letter] of letters.entries()) {
    const differs = !kept.includes(place);
    if (runs.at(-1)?.differs === differs) runs.at(-1).text += letter;
    else runs.push({ differs, text: letter });
  }
  $line.empty().append(runs.map(({ differs, text }) => $(differs ? tag : "<span>").text(text)));
}

/** Fill a `spelling` of templates/partials/spelling.html, or hide it if nothing was written. */
export function drawSpelling($spelling, written, word) {
  const pair = JSON.stringify([written, word]);
  if (show($spelling, written).data("pair") === pair || !written) return;
  const [mine, right] = [written, word].map((text) => characters(text.normalize()));
  const small = (letters) => letters.map((letter) => letter.toLowerCase());
  const shared = sharedPlaces(small(mine), small(right));
  // Another word altogether shares a few letters by chance, and marking round them only confuses.
  const isNear = shared.length * 2 >= Math.min(mine.length, right.length);
  const kept = (side) => (isNear ? shared.map((places) => places[side]) : []);
  write($spelling.find(".written"), mine, kept(0), "<del>");
  write($spelling.find(".right"), right, kept(1), "<ins>");
  $spelling.data("pair", pair);
}
