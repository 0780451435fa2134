import { setText } from "../dom.js";
import { drawTiles } from "../parts/tiles.js";
import { characters, count, isLetter } from "../phrases.js";

const LONG_CLUE = 90;

/** Each character's tile. In a break the word is known, and the letters nobody found show too. */
function tilesOf({ blanks, outcome }) {
  const word = outcome ? characters(outcome.word) : blanks;
  let depth = 0;
  return blanks.map((shown, index) => {
    if ("([{".includes(shown)) depth += 1;
    const given = depth > 0 || !isLetter(shown);
    if (")]}".includes(shown)) depth = Math.max(0, depth - 1);
    if (shown !== "_") return { letter: shown, state: given ? "given" : "found" };
    if (!outcome) return { letter: "", state: "blank" };
    return { letter: word[index], state: outcome.solved ? "found" : "missed" };
  });
}

export function readBoard({ blanks, outcome }) {
  if (outcome) return `The word was ${outcome.word}.`;
  const words = blanks.join("").split(" ").filter(Boolean).map(characters);
  const spell = (word) => word.map((char) => (char === "_" ? "blank" : char)).join(", ");
  const read = words.map((word) => `${count(word.length, "letter")}: ${spell(word)}.`);
  return words.length > 1 ? `${words.length} words. ${read.join(" ")}` : read[0];
}

export function drawBoard($board, { match }) {
  drawTiles($board.find(".tiles"), tilesOf(match), readBoard(match));
  const clue = match.outcome?.clue ?? match.clue ?? "";
  setText($board.find(".clue"), clue).toggleClass("is-long", clue.length > LONG_CLUE);
  const wrong = match.outcome ? [] : match.wrong_words;
  setText($board.find(".wrong-words"), wrong.length ? `Not: ${wrong.join(", ")}` : "");
}

export function keyState({ guessed, misses }, letter) {
  if (misses.includes(letter)) return "miss";
  return guessed.includes(letter) ? "hit" : null;
}

export function chances({ match, settings }) {
  const [used, limit] = [match.strikes, settings.max_strikes];
  return {
    used,
    limit,
    won: Boolean(match.outcome?.solved),
    label: `Strikes: ${used} of ${limit}`,
    pips: "●".repeat(used) + "○".repeat(limit - used),
  };
}

export function verdict({ match: { outcome } }) {
  return { headline: outcome.solved ? "Solved!" : "Out of strikes", good: outcome.solved };
}

export function recap({ word, clue, solved }) {
  return { word, note: clue, good: solved };
}

export function summary({ rounds, standings, teams }) {
  const solved = rounds.filter((round) => round.solved).length;
  const sides = teams.length + standings.filter(({ team }) => team === null).length;
  const rule = sides === 1 && solved * 2 <= rounds.length ? " A win takes more than half." : "";
  return `Solved ${solved} of ${count(rounds.length, "word")}.${rule}`;
}
