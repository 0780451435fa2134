// The match, as players, the host and the projector all see it.

import { fill, show } from "../dom.js";
import { boardOf } from "../games.js";
import { t } from "../i18n.js";
import { drawKeyboard } from "../parts/keyboard.js";
import { lastMove } from "../parts/last-move.js";
import { drawPeople } from "../parts/people.js";
import { scoreRows } from "../parts/scores.js";
import { drawScene } from "../scene.js";
import { flagsOf } from "../view.js";

const LEADERS_IN_A_BREAK = 3;
const MOODS = { true: "good", false: "bad", null: "open" };

function bannerOf(view, verdict) {
  if (view.pause) return { mood: "paused", headline: t("Paused"), detail: "" };
  return verdict ? { mood: MOODS[verdict.good], ...verdict } : view.mode.banner(view);
}

function drawBanner(view, verdict) {
  const { mood, headline, detail } = bannerOf(view, verdict);
  fill($("#turn"), { headline, detail, ...view.mode.figure(view) }).attr("data-mood", mood);
}

function drawStage(view, verdict) {
  const chances = view.game.chances(view);
  if (!chances) return;
  const { label, pips, won, ...pose } = chances;
  drawScene($("#scene")[0], {
    name: view.settings.scene,
    won: won && verdict?.good === true,
    ...pose,
  });
  fill($("#gauge"), { label, pips });
}

function drawBreak(view, { message, lesson }) {
  fill($("#outcome"), { message, lesson });
  const leaders = scoreRows(view).filter(({ value }) => value > 0);
  drawPeople(
    $("#break-scores"),
    (view.state.players.length > 1 && !view.state.young ? leaders : [])
      .slice(0, LEADERS_IN_A_BREAK)
      .map((row) => ({ ...row, notes: [], manageable: false })),
  );
}

export function match(room) {
  const drawLastMove = lastMove(room);

  return (view) => {
    show($("#match"), flagsOf(view).board);
    if (!view.match) return;
    const verdict = view.match.outcome ? view.mode.verdict(view) : null;
    drawBanner(view, verdict);
    drawStage(view, verdict);
    view.game.drawBoard(boardOf(view.boardKey), view);
    drawLastMove(view);
    drawKeyboard(view);
    if (verdict) drawBreak(view, verdict);
  };
}
