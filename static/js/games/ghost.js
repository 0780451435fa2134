import { drawList, fill, onSubmit, setText, show } from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { capital, drawTiles } from "../parts/tiles.js";
import { fullStop } from "../phrases.js";
import { viewOf } from "../view.js";

const MOST_SIDES_SHOWN = 8;
const MOST_HEARTS = 20;
const ARROWS = { ArrowLeft: "left", ArrowRight: "right" };

export const moveTypes = ["letter", "challenge", "challenge_dropped", "guess", "skip"];
export const statLabels = {
  rounds_won: t("Rounds won"),
  rounds_lost: t("Rounds lost"),
  eliminations: t("Eliminations"),
  letters_played: t("Letters played"),
  timeouts: t("Timeouts"),
};

// Where this player's next letter goes. Each round starts at the usual end.
let chosenEnd = "right";

const fragmentOf = (match) => match.outcome?.fragment ?? match.shown;
const hasTwoEnds = ({ match, settings }) => settings.ends === "both" && match.fragment !== "";
const nameOf = (id, { sides }) => sides.find((side) => side.id === id)?.name ?? t("A player");

export function flags({ settings }) {
  return { "both-ends": settings.ends === "both", challenges: settings.challenges };
}

function tilesInPlay(view, letters) {
  if (view.match.challenge) return letters;
  if (!hasTwoEnds(view)) return [...letters, { letter: "", state: "next" }];
  const slot = (end) => ({
    letter: "",
    state: view.myTurn && end === chosenEnd ? "chosen" : "next",
  });
  return [slot("left"), ...letters, slot("right")];
}

function tilesOf(view) {
  const { outcome, moves } = view.match;
  const letters = [...fragmentOf(view.match)].map((letter) => ({ letter, state: "played" }));
  const newest = letters.at(moves.at(-1)?.end === "left" ? 0 : -1);
  if (!outcome) {
    // With two ends, it would be hard to see what has just changed.
    if (hasTwoEnds(view)) newest.state = "newest";
    return tilesInPlay(view, letters);
  }
  if (outcome.reason === "timeout") return [...letters, { letter: "", state: "missed" }];
  if (outcome.reason === "failed_challenge") return letters.map((l) => ({ ...l, state: "found" }));
  if (outcome.loser !== null) newest.state = "missed";
  return letters;
}

export function smallBoard(match) {
  const letters = [...fragmentOf(match)].map((letter) => ({ letter, state: "played" }));
  return match.outcome || match.finished ? letters : [...letters, { letter: "", state: "next" }];
}

function hearts(lives, limit, sides) {
  // The selector keeps a phone from turning the heart into an emoji.
  if (limit > 5 || limit * sides > MOST_HEARTS) return `♥\uFE0E ${lives}`;
  return "♥\uFE0E".repeat(lives) + "♡".repeat(limit - lives);
}

/** In a crowd, only the teams and the sides that matter now. The scoreboard has everybody's. */
function drawLives($list, { sides, mySide, onTurn, settings }) {
  const matters = (side) => side === mySide || side === onTurn || typeof side.id === "number";
  const shown = sides.length <= MOST_SIDES_SHOWN ? sides : sides.filter(matters);
  drawList($list.toggleClass("is-many", shown.length > 4), shown, {
    template: "lives-row",
    key: (side) => side.id,
    draw($row, side) {
      fill($row, { name: side.name, hearts: hearts(side.lives, settings.lives, shown.length) });
      $row.find(".hearts").attr("aria-label", tn("{count} life", "{count} lives", side.lives));
      $row.toggleClass("is-on-turn", side === onTurn).toggleClass("is-out", side.lives === 0);
    },
  });
}

export function readBoard(match) {
  const letters = [...fragmentOf(match)];
  if (letters.length === 0) return t("The fragment is empty.");
  return t("The fragment is {letters}.", { letters });
}

function reminder({ match, settings }) {
  if (match.outcome) return "";
  if (!match.challenge) {
    return t("Don’t finish a word of {length} or more letters.", { length: settings.min_length });
  }
  const fragment = capital(match.shown);
  if (settings.ends === "both") return t("Is there a word with {fragment} in it?", { fragment });
  return t("Is there a word that starts with {fragment}?", { fragment });
}

export function drawBoard($board, view) {
  if (!hasTwoEnds(view)) chosenEnd = "right";
  drawTiles($board.find(".tiles"), tilesOf(view), readBoard(view.match));
  setText($board.find(".clue"), reminder(view));
  $board.toggleClass("is-challenged", Boolean(view.match.challenge));
  drawLives($board.find(".lives"), view);
}

export const keyState = () => null;
export const usesKeys = ({ match }) => !match.challenge;

export function keyMove(letter, view) {
  return ["letter", hasTwoEnds(view) ? { letter, end: chosenEnd } : { letter }];
}

function bindEnds($moves, room) {
  function choose(end) {
    const view = room.state && viewOf(room);
    if (!view?.turn || !hasTwoEnds(view)) return;
    chosenEnd = end;
    room.redraw();
  }
  $moves.on("click", "[data-end]", ({ currentTarget }) => choose(currentTarget.dataset.end));
  $(".board[data-for-game=ghost]").on("click", ".tile[data-state=next]", ({ currentTarget }) => {
    choose(currentTarget.previousElementSibling ? "right" : "left");
  });
  $(document).on("keydown", ({ key, altKey, target }) => {
    const isFree = !altKey && !$(target).is("input, select, textarea, dialog *");
    if (ARROWS[key] && isFree) choose(ARROWS[key]);
  });
}

export function bindMoves($moves, play, room) {
  bindEnds($moves, room);
  $moves.find(".challenge").on("click", () => play("challenge"));
  $moves.find(".give-up").on("click", () => play("skip"));
  onSubmit($moves.find(".answer"), async ({ word }, $form) => {
    if (word.trim()) await play("guess", { word: word.trim() });
    else $form.find("input").trigger("focus");
  });
}

export function drawMoves($moves, view) {
  const { match, settings, myTurn, vote } = view;
  show(
    $moves.find(".choices"),
    !match.challenge && (settings.challenges || settings.ends === "both"),
  );
  show($moves.find(".ends"), settings.ends === "both");
  for (const button of $moves.find("[data-end]")) {
    $(button).attr({
      "aria-pressed": button.dataset.end === chosenEnd,
      "aria-disabled": !hasTwoEnds(view),
    });
  }
  show($moves.find(".challenge"), settings.challenges)
    .attr("aria-disabled", !(myTurn && match.may_challenge))
    .toggleClass("is-voted", vote?.kind === "challenge");

  const $answer = $moves.find(".answer");
  const isAsked = Boolean(match.challenge) && myTurn;
  const isNew = isAsked && $answer.prop("hidden");
  show($answer, isAsked);
  if (!match.challenge) $answer.trigger("reset");
  // A frame later, when the controls around it are on show too.
  if (isNew) requestAnimationFrame(() => $answer.find("input").trigger("focus"));
}

function answerPrompt(view) {
  const { match, myTurn, turn, vote } = view;
  const [challenger, name] = [match.challenge.challenger, match.challenge.challenged].map((id) =>
    nameOf(id, view),
  );
  if (!myTurn) {
    const detail = t("{name} must name a word.", { name });
    const isMine = view.mySide?.id === match.challenge.challenger;
    return {
      headline: isMine ? t("You challenged!") : t("{name} challenges!", { name: challenger }),
      detail,
    };
  }
  if (turn.team === null)
    return { headline: t("You are challenged!"), detail: t("Name a word that fits.") };
  return vote ? {} : { headline: t("Vote for a word!") };
}

export function prompt(view) {
  const { match, myTurn, turn } = view;
  if (match.challenge) return answerPrompt(view);
  if (!myTurn || turn.team !== null) return {};
  if (match.may_challenge) return { detail: t("Pick a letter, or challenge.") };
  return hasTwoEnds(view) ? { detail: t("Pick an end, then a letter.") } : {};
}

export function nameMove({ kind, text, letter, detail }, { settings }) {
  if (kind === "challenge") return t("Challenge");
  if (kind === "skip") return t("No word");
  if (kind === "guess") return text ? t("“{word}”", { word: text }) : t("A word");
  const face = capital(text ?? letter);
  if (settings.ends !== "both") return face;
  return detail === "left" ? t("{letter} in front", { letter: face }) : face;
}

/** A player's picture follows their own lives. An audience's follows the human most in danger. */
export function chances({ sides, mySide, settings }) {
  const humans = sides.filter((side) => side.lives > 0 && !side.bot);
  const [weakest] = [...(humans.length ? humans : sides)].sort((a, b) => a.lives - b.lives);
  const { lives, name } = mySide ?? weakest;
  const label = mySide
    ? tn("You: {count} life left", "You: {count} lives left", lives)
    : tn("{name}: {count} life left", "{name}: {count} lives left", lives, { name });
  return { used: settings.lives - lives, limit: settings.lives, won: false, label, pips: "" };
}

function exampleOf({ reason, fragment, example: word, example_from: from, slip }) {
  if (!word || [fragment, slip?.word].includes(word) || reason === "failed_challenge") return "";
  if (!from || from.includes("*")) return t("A possible word: {word}", { word });
  return t("A word from {fragment}: {word}", { fragment: t("“{word}”", { word: from }), word });
}

/** A word that the fragment could have become, and where a won position was let go. */
function lessonOf(outcome, names) {
  return [exampleOf(outcome), say(outcome.slip, names)].filter(Boolean).map(fullStop).join(" ");
}

function headlineOf(loser, { match, mySide }) {
  if (match.outcome.loser === null) return t("Nobody loses a life");
  const name = loser?.name ?? t("A player");
  if (loser !== mySide) {
    return loser?.lives === 0 ? t("{name} is out", { name }) : t("{name} loses a life", { name });
  }
  if (loser.client_id) return loser.lives === 0 ? t("You are out") : t("You lose a life");
  return loser.lives === 0 ? t("Your team is out") : t("Your team loses a life");
}

/** Those with no stake in a round are glad only when the computer loses it. */
function isGood(loser, { mySide }) {
  if (!loser) return null;
  if (loser === mySide) return false;
  return mySide?.lives > 0 || loser.bot ? true : null;
}

export function verdict(view) {
  const { outcome } = view.match;
  const loser = view.sides.find((side) => side.id === outcome.loser);
  return {
    headline: headlineOf(loser, view),
    good: isGood(loser, view),
    lesson: lessonOf(outcome, view.names),
  };
}

export function recap(round) {
  const lesson = lessonOf(round);
  return { word: round.fragment, note: `${fullStop(say(round))} ${lesson}`, good: null, lesson };
}
