// What a screen reader says, and what the speakers play, as things happen.

import { fullStop } from "../phrases.js";
import { playSound, soundIsOn, switchSound } from "../sounds.js";
import { viewOf } from "../view.js";

const UNSPOKEN = ["points", "scoreboard"];
// In a class these come thirty at a time, and would drown out the game.
const COMINGS_AND_GOINGS = ["joined", "left", "away", "back", "ready"];
const SMALL_ROOM = 8;

function sentences(payloads, view) {
  const quiet = view.state.players.length > SMALL_ROOM ? COMINGS_AND_GOINGS : [];
  const spoken = payloads.filter(({ type }) => !UNSPOKEN.includes(type) && !quiet.includes(type));
  return spoken.flatMap(({ type, message }) => {
    if (type === "game_over") return [message, view.me && $("#results h1").text()];
    if (type !== "turn_start" || !view.turn) return [message];
    // The board is read when it matters: before one's own move, and whenever it has changed.
    const changed = payloads.some((other) => ["letter", "round_start"].includes(other.type));
    return [
      (changed || view.myTurn) && view.game.readBoard(view.match),
      payloads.some((other) => other.type === "round_start") && view.match.clue,
      view.myTurn ? "Your turn." : message,
    ];
  });
}

/** One sound for each update: that of the most important thing in it. */
function soundFor(payloads, view) {
  const find = (...types) => payloads.find(({ type }) => types.includes(type));
  if (find("game_over")) return $("#results").attr("data-outcome") === "lose" ? "lose" : "win";
  if (find("round_end") && view.match?.outcome) {
    return view.game.verdict(view).good ? "solved" : "miss";
  }
  const move = find("letter", "guess");
  if (find("turn_start") && view.myTurn && (!move || view.sides.length > 1)) return "turn";
  if (move) return move.correct === false ? "miss" : "hit";
  return find("joined") && !view.match ? "join" : null;
}

export function announcer(room) {
  const $sound = $("#sound").attr("aria-pressed", soundIsOn());
  $sound.on("click", () => {
    switchSound(!soundIsOn());
    $sound.attr("aria-pressed", soundIsOn());
    playSound("hit");
  });

  room.on("payloads", (payloads) => {
    const view = viewOf(room);
    const said = sentences(payloads, view).filter(Boolean);
    if (said.length) $("#announcer").text(said.map(fullStop).join(" "));
    const sound = soundFor(payloads, view);
    if (sound) playSound(sound);
  });
}
