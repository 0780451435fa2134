import { onSubmit, setText, show } from "../dom.js";
import { isolate, say, t, tn } from "../i18n.js";
import { drawAccents, typeInto } from "../parts/answer-box.js";
import { drawPicture, preloadMedia } from "../parts/media.js";
import { offerSpeech } from "../parts/speech.js";
import { drawSpelling } from "../parts/spelling.js";
import { capital, drawTiles, markLanguage } from "../parts/tiles.js";
import { characters, isLetter } from "../phrases.js";
import { gotWrong } from "../standing.js";

const SHORT_CLUE = 36;
const LONG_CLUE = 90;
// These letters join up, so tiles alone do not show how the word is written.
const JOINED = /[\p{Script=Arabic}\p{Script=Syriac}\p{Script=Devanagari}\p{Script=Bengali}]/u;
const HANGUL_SYLLABLE = /[가-힣]/;

export const reviewed = true;
export const moveTypes = ["letter", "guess", "skip", "word_set"];
export const statLabels = {
  letters_found: t("Letters found"),
  words_solved: t("Words solved"),
  strikes: t("Strikes"),
  skips: t("Skips"),
  timeouts: t("Timeouts"),
};

export function flags({ settings }) {
  return { clues: settings.clues };
}

/** Korean is played by its jamo. A tile holds a syllable's jamo, until they make the syllable. */
function syllableTiles({ blanks, outcome, syllables }) {
  const left = [...blanks];
  return syllables.map(({ size, text }, index) => {
    const jamo = left.splice(0, size);
    if (text) return { letter: text, state: isLetter(text) ? "found" : "given" };
    if (outcome) return { letter: characters(outcome.word)[index], state: "missed" };
    return { letter: "", state: "blank", parts: jamo.map((each) => (each === "_" ? "" : each)) };
  });
}

/** Each character's tile. In a break the word is known, and the letters nobody found show too. */
function tilesOf({ blanks, outcome, syllables }) {
  if (syllables) return syllableTiles({ blanks, outcome, syllables });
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

export function readBoard({ blanks, outcome, setting }) {
  if (outcome) return t("The word was {word}.", { word: outcome.word });
  if (setting) return t("There is no word yet.");
  const words = blanks.join("").split(" ").filter(Boolean).map(characters);
  const read = words.map((word) => {
    const letters = word.map((char) => (char === "_" ? t("blank") : char));
    return tn("{count} letter: {letters}.", "{count} letters: {letters}.", word.length, {
      letters,
    });
  });
  const count = words.length > 1 ? [tn("{count} word.", "{count} words.", words.length)] : [];
  return [...count, ...read].join(" ");
}

/** This player's own attempt at the word that has just ended, if they made one. */
function ownAttempt({ match: { outcome }, review }) {
  if (outcome?.wrong) return { last: outcome.result, wrong: outcome.wrong };
  return review?.findLast(({ word }) => word === outcome?.word);
}

function drawClue($board, { clue, outcome, language, picture }) {
  // Keep the clue as it was asked: with the word filled in, it would only say the word again.
  const text = clue ?? outcome?.clue ?? "";
  const size = text.length > LONG_CLUE ? "long" : text.length > SHORT_CLUE ? "medium" : "short";
  setText($board.find(".clue"), text).attr("lang", language ?? null);
  drawPicture($board.find(".picture-holder")[0], picture ?? outcome?.picture);
  $board.attr("data-clue", text || picture ? size : null);
}

function drawAnswer($board, view) {
  const { outcome, language, audio } = view.match;
  const also = outcome?.also?.length ? t("Also right: {words}", { words: outcome.also }) : "";
  setText($board.find(".word-note"), [outcome?.note, also].filter(Boolean).join(" · "));
  offerSpeech($board.find(".speak"), outcome?.word, language, audio ?? outcome?.audio);
  const written = ownAttempt(view)?.wrong.at(-1);
  drawSpelling($board.find(".spelling"), written, outcome?.closest ?? outcome?.word);
  setText(
    $board.find(".joined"),
    outcome && !written && JOINED.test(outcome.word) ? outcome.word : "",
  );
  $board.find(".spelling dd, .joined").attr("lang", language ?? null);
}

export function drawBoard($board, view) {
  const { match } = view;
  const $tiles = show($board.find(".tiles"), !match.setting);
  drawTiles($tiles, match.setting ? [] : tilesOf(match), readBoard(match), match);
  drawClue($board, match);
  preloadMedia(match.ahead ?? []);
  drawAnswer($board, view);
  const words = match.outcome ? [] : match.wrong_words;
  setText($board.find(".wrong-words"), words.length ? t("Not: {words}", { words }) : "");
}

export function keyState({ guessed, misses }, letter) {
  if (misses.includes(letter)) return "miss";
  return guessed.includes(letter) ? "hit" : null;
}

export const usesKeys = ({ match }) => !match.setting;

/** Once an answer is being typed, a key types on, rather than play a letter. */
export function keyMove(letter) {
  const box = $(".solve:visible .answer-box")[0];
  const isTyping = box && (box.value || box === document.activeElement);
  if (!isTyping) return ["letter", { letter }];
  typeInto(box, letter);
  return null;
}

function bindSetting($form, play) {
  const $word = $form.find("[name=word]");
  // A password field would do, but it turns input methods off and has browsers offer to save it.
  const canVeil = CSS.supports("-webkit-text-security", "disc");
  function veil(isVeiled) {
    $word.toggleClass("is-veiled", isVeiled);
    $word.attr("type", isVeiled && !canVeil ? "password" : "text");
    $form.find(".peek").attr("aria-pressed", !isVeiled);
  }
  veil(true);
  $form.on("reset", () => veil(true));
  $form.find(".peek").on("click", () => veil(!$word.hasClass("is-veiled")));
  onSubmit($form, async ({ word, clue }) => {
    if (!word.trim()) return $word.trigger("focus");
    const fields = { word: word.trim(), ...(clue.trim() && { clue: clue.trim() }) };
    if (await play("set_word", fields)) $form.trigger("reset");
  });
}

/** One letter in the Solve box is played as a letter, unless it can be the whole word. */
function moveFor(text, match) {
  const isWord = !isLetter(text) || HANGUL_SYLLABLE.test(text) || match?.blanks.length === 1;
  return isWord ? ["guess", { word: text }] : ["letter", { letter: text }];
}

export function bindMoves($moves, play, room) {
  $moves.find(".skip").on("click", () => play("skip"));
  bindSetting($moves.find(".set-word"), play);
  onSubmit($moves.find(".solve"), async ({ word }, $form) => {
    const text = word.trim();
    if (!text) return $form.find("input").trigger("focus");
    if (await play(...moveFor(text, room.state?.match))) $form.trigger("reset");
  });
}

const isSetter = ({ match, me }) => Boolean(match.setter) && match.setter === me?.client_id;

export function drawMoves($moves, view) {
  const { match, myTurn } = view;
  show($moves.find(".solve"), !match.setting && !isSetter(view));
  show($moves.find(".set-word"), match.setting && myTurn);
  markLanguage($moves.find(".solve input"), match).attr("dir", "auto");
  drawAccents($moves.find(".accents"), match.accents);
}

export function prompt(view) {
  const { match, myTurn, onTurn } = view;
  if (!match.setting) return isSetter(view) ? { detail: t("You score for each strike.") } : {};
  if (myTurn) return { headline: t("Set a word!"), detail: t("The others will guess it.") };
  return { headline: t("{name} is choosing a word", { name: onTurn?.name }), detail: "" };
}

export function nameMove({ kind, text, letter }, { match }) {
  if (kind === "letter") return capital(text ?? letter, match.language);
  if (kind === "skip") return t("Skip");
  return text ? t("“{word}”", { word: text }) : t("A word");
}

export function tellMove(payload, { sides, names }) {
  if (payload.type !== "guess" || !payload.correct) return say(payload, names);
  // The board shows the word.
  const side = sides.find(({ id }) => id === (payload.team ?? payload.client_id));
  return t("{name} got the word", { name: side?.name ?? t("A player") });
}

export function chances({ match, settings }) {
  const [used, limit] = [match.strikes, settings.max_strikes];
  return {
    used,
    limit,
    won: Boolean(match.outcome?.solved),
    label: t("Strikes: {used} of {limit}", { used, limit }),
    pips: "●".repeat(used) + "○".repeat(Math.max(0, limit - used)),
  };
}

function judge(view) {
  const { solved } = view.match.outcome;
  const mine = ownAttempt(view);
  if (isSetter(view)) {
    return solved ? [t("They found your word"), null] : [t("Your word beat them!"), true];
  }
  if (view.hasTeams && mine?.last === "knew") return [t("You knew it!"), true];
  if (view.hasTeams && mine?.last === "helped") return [t("You got it!"), true];
  if (!solved) return [t("Out of strikes"), false];
  if (gotWrong(mine)) return [t("Not quite"), false];
  // A clue asks each voter, so there the applause is only for those who answered it.
  const wasAsked = view.hasTeams && view.mySide && view.match.clue;
  return [t("Solved!"), view.reviewing || wasAsked ? null : true];
}

/** The banner says how it went and the board shows the word, which leaves no message to add. */
export function verdict(view) {
  const [headline, good] = judge(view);
  return { headline, good, message: "" };
}

export function recap({ word, clue, note, solved }) {
  return { word, note: [note, clue].filter(Boolean).map(isolate).join(" · "), good: solved };
}

export function summary({ rounds, unopposed, standings, teams }) {
  const solved = rounds.filter((round) => round.solved).length;
  const tally = tn(
    "Solved {solved} of {count} word.",
    "Solved {solved} of {count} words.",
    rounds.length,
    { solved },
  );
  const fellShort = unopposed && [...teams, ...standings].every((side) => side.outcome !== "win");
  return fellShort ? `${tally} ${t("A win takes more than half.")}` : tally;
}
