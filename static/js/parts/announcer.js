// What a screen reader says, and what the speakers play, as things happen.

import { say, t } from "../i18n.js";
import { fullStop } from "../phrases.js";
import { playSound, soundIsOn, switchSound } from "../sounds.js";
import { viewOf } from "../view.js";

const UNSPOKEN = ["points", "scoreboard"];
// In a class these come thirty at a time, and would drown out the game.
const COMINGS_AND_GOINGS = ["joined", "left", "away", "back", "ready"];
const SMALL_ROOM = 8;

/** The board is read when it matters: before one's own move, and whenever it has changed. */
function aboutTurn(payload, payloads, view) {
  const has = (type) => payloads.some((other) => other.type === type);
  const whose = view.myTurn ? t("Your turn.") : say(payload);
  return [
    (has("letter") || has("round_start") || view.myTurn) && view.game.readBoard(view.match),
    has("round_start") && view.match.clue,
    view.mode.turnsAreNews && whose,
  ];
}

function aboutRoundEnd(payload, view) {
  const { headline, message } = view.mode.verdict(view);
  // Where the screen leaves the board to show how it ended, the board is read instead.
  return message ? [say(payload)] : [headline, view.game.readBoard(view.match)];
}

function sentences(payloads, view) {
  const crowd = view.state.racers ?? view.state.players.length;
  const quiet = crowd > SMALL_ROOM ? COMINGS_AND_GOINGS : [];
  const spoken = payloads.filter(({ type }) => !UNSPOKEN.includes(type) && !quiet.includes(type));
  return spoken.flatMap((payload) => {
    const { type } = payload;
    if (type === "game_over") return [say(payload), view.me && $("#results h1").text()];
    if (type === "round_end" && view.match?.outcome) return aboutRoundEnd(payload, view);
    return type === "turn_start" && view.turn ? aboutTurn(payload, payloads, view) : [say(payload)];
  });
}

/** One sound for each update: that of the most important thing in it. */
function soundFor(payloads, view) {
  const find = (...types) => payloads.find(({ type }) => types.includes(type));
  if (find("game_over")) {
    const outcome = $("#results").attr("data-outcome");
    return outcome === "none" ? "turn" : outcome;
  }
  if (find("round_end") && view.match?.outcome) {
    return { true: "solved", false: "miss", null: "hit" }[view.mode.verdict(view).good];
  }
  const move = find(...view.game.moveTypes);
  if (find("turn_start") && view.awaited && (!move || view.sides.length > 1)) return "turn";
  if (move) return move.correct === false ? "miss" : "hit";
  return find("joined") && view.state.phase !== "playing" ? "join" : null;
}

export function announcer(room) {
  const $sound = $("#sound").attr("aria-pressed", soundIsOn());
  $sound.on("click", () => {
    switchSound(!soundIsOn());
    $sound.attr("aria-pressed", soundIsOn());
    playSound("hit");
  });

  const untold = [];

  function tell(view) {
    // Whether a round went well for this player is not known until their own attempt has come.
    if (view.reviewing || untold.length === 0) return;
    const payloads = untold.splice(0).filter((payload) => view.mode.isSpoken(payload, view));
    const said = sentences(payloads, view).filter(Boolean);
    if (said.length) $("#announcer").text(said.map(fullStop).join(" "));
    const sound = soundFor(payloads, view);
    if (sound) playSound(sound);
  }

  room.on("payloads", (payloads) => {
    untold.push(...payloads);
    tell(viewOf(room));
  });
  return tell;
}
