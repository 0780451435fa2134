// The line under the board: the last move or, with no break between rounds, how the last one ended.

import { setText } from "../dom.js";
import { say, t } from "../i18n.js";
import { viewOf } from "../view.js";

const BESIDE_PLAY = ["chat", "joined", "left", "away", "back", "ready"];
const MOST_KEPT = 50;

function latest(payloads, { game, settings }) {
  const find = (...types) => payloads.findLast(({ type }) => types.includes(type));
  const last = find("round_start", "timeout", ...game.moveTypes);
  if (last?.type !== "round_start") return last;
  const before = find("match_start", "round_end");
  return settings.break_seconds === 0 && before?.type === "round_end" ? before : undefined;
}

function wording(payload, view) {
  if (payload?.type !== "round_end") return payload && view.game.tellMove(payload, view);
  return t("Last round: {outcome}", { outcome: say(payload, view.names) });
}

export function lastMove(room) {
  let heard = [];

  function draw(view) {
    if (!view.match) return;
    const last = latest(heard, view);
    setText($("#last-move"), wording(last, view)).attr({
      "data-correct": String(last?.correct),
      "data-type": last?.type ?? null,
    });
  }

  function hear(payloads) {
    heard = [...heard, ...payloads.filter(({ type }) => !BESIDE_PLAY.includes(type))];
    heard = heard.slice(-MOST_KEPT);
    draw(viewOf(room));
  }

  room.on("payloads", hear);
  room.on("entered", ({ payloads = [] }) => {
    heard = [];
    hear(payloads);
  });
  return draw;
}
