// The match, as players, the host and the projector all see it.

import { fill, setText } from "../dom.js";
import { boardOf } from "../games.js";
import { drawKeyboard } from "../parts/keyboard.js";
import { drawPeople } from "../parts/people.js";
import { scoreRows } from "../parts/scores.js";
import { drawTurnBanner } from "../parts/turn-banner.js";
import { drawScene } from "../scene.js";

const MOVES = ["letter", "guess", "skip", "timeout"];
const LEADERS_IN_A_BREAK = 3;
const PAUSES = {
  host: "The host has paused the match.",
  away: "Everyone lost their connection. The match carries on when they are back.",
  idle: "Nobody has moved for a while. Any player can resume.",
};

function drawStage(view) {
  const { label, pips, ...pose } = view.game.chances(view);
  drawScene($("#scene")[0], { name: view.settings.scene, ...pose });
  fill($("#gauge"), { label, pips });
}

function drawBreak(view) {
  const { lesson } = view.game.verdict(view);
  fill($("#outcome"), { message: view.match.outcome.message, lesson });
  const leaders = scoreRows(view).slice(0, LEADERS_IN_A_BREAK);
  drawPeople(
    $("#break-scores"),
    leaders.map((row) => ({ ...row, notes: [], manageable: false })),
  );
}

function drawLastMove(payloads) {
  const last = payloads.findLast(({ type }) => type === "round_start" || MOVES.includes(type));
  if (!last) return;
  const message = last.type === "round_start" ? "" : last.message;
  setText($("#last-move"), message).attr("data-correct", String(last.correct));
}

export function match(room) {
  room.on("entered", ({ payloads = [] }) => drawLastMove(payloads));
  room.on("payloads", drawLastMove);

  return (view) => {
    if (!view.match) return;
    drawTurnBanner(view);
    drawStage(view);
    view.game.drawBoard(boardOf(view.settings.game), view);
    drawKeyboard(view);
    if (view.match.outcome) drawBreak(view);
    fill($("#pause"), { reason: PAUSES[view.match.pause] });
  };
}
