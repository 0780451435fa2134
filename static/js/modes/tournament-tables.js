// A tournament's tables: how each ended, in words, and the cards that show them in play.

import { drawList, fill, show } from "../dom.js";
import { playerName, t, tn } from "../i18n.js";
import { drawTiles } from "../parts/tiles.js";
import { byName } from "../standing.js";

const PROJECTOR_ROWS = 2;

/** This heat's tables as far as the page is told of them, with the player's own and the watched. */
export function tablesOf({ state, me }) {
  const { tables = [], heat, watching } = (state.phase === "playing" && state.tournament) || {};
  const current = tables.filter((table) => table.heat === heat);
  return {
    current,
    mine: current.find(({ players }) => players.includes(me?.client_id)),
    watched: current.find(({ board }) => board === watching),
  };
}

function nameAt({ players, names }, side) {
  return playerName(players[side] ?? "stand-in", names[side]);
}

export function namesAt(table) {
  return { one: nameAt(table, 0), other: nameAt(table, 1) };
}

/** The side that won, or -1. `winner` would not do: it is null when the stand-in wins. */
function winningSide({ points }) {
  return points?.findIndex((own, side) => own > points[1 - side]) ?? -1;
}

export function resultOf(table) {
  const side = winningSide(table);
  const isForfeit = table.ending === "forfeit";
  if (side < 0) return isForfeit ? t("Both were away") : t("A draw");
  const name = nameAt(table, side);
  return isForfeit ? t("{name} wins by forfeit", { name }) : t("{name} wins!", { name });
}

function byForfeit(won, name) {
  if (won) return { headline: t("You win by forfeit"), why: t("{name} has gone.", { name }) };
  return { headline: t("You lost by forfeit"), why: t("You were away for too long.") };
}

function overTheBoard(record, ending, name) {
  const headlines = {
    win: t("You beat {name}!", { name }),
    draw: t("You drew with {name}", { name }),
    loss: t("You lost to {name}", { name }),
  };
  const reasons = {
    host: t("The host ended the heat, so your table was decided as it stood."),
    idle: t("Nobody moved for a long time, so your table was decided as it stood."),
  };
  return { headline: headlines[record], why: reasons[ending] ?? "" };
}

/** A table as one of its players sees it: `{name, record, outcome, headline, why}`. */
export function resultFor(table, clientId) {
  const side = table.players.indexOf(clientId);
  const name = nameAt(table, 1 - side);
  if (!table.done) {
    const why = t("It was not finished, and does not count.");
    return { name, headline: t("You played {name}", { name }), why };
  }
  const record = ["loss", "draw", "win"][table.points[side]];
  const told =
    table.ending === "forfeit"
      ? byForfeit(record === "win", name)
      : overTheBoard(record, table.ending, name);
  return { name, record, outcome: { win: "win", draw: "none", loss: "lose" }[record], ...told };
}

/** Lives where the game has them, or else points: `[short, spoken]`. */
function scoreAt({ points, lives }, side) {
  const [left, count] = [lives[side], points[side]];
  if (left === null) return [count, tn("{count} point", "{count} points", count)];
  return [`♥\uFE0E ${left}`, tn("{count} life", "{count} lives", left)];
}

function statusOf(table, score) {
  if (table.done) return resultOf(table);
  return score ? t("Round {round}", { round: score.round }) : "";
}

function drawCard($card, table, { state, game }, mayWatch) {
  const score = state.table_scores?.[table.board];
  $card.find(".table-side").each((side, row) => {
    const [short, spoken] = score ? scoreAt(score, side) : [];
    fill($(row), { name: nameAt(table, side), score: short });
    $(row).toggleClass("is-winner", side === winningSide(table));
    show($(row).find("b"), score).attr("aria-label", spoken ?? null);
  });
  fill($card, { status: statusOf(table, score) }).toggleClass("is-done", table.done);
  const label = t("Watch {one} against {other}", namesAt(table));
  show($card.find(".watch"), mayWatch && !table.done).attr("aria-label", label);
  const tiles = table.match ? game.smallBoard(table.match) : [];
  show($card.find(".board"), tiles.length > 0);
  if (tiles.length) drawTiles($card.find(".tiles"), tiles, game.readBoard(table.match));
}

/** The projector has the top tables, the host has them all, and a player some to watch. */
function chosenFor(view) {
  const { current } = tablesOf(view);
  if (view.isInstructor) return current;
  if (view.me) return current.filter(({ done }) => !done);
  const live = new Map(view.state.top_tables.map(({ board, match }) => [board, match]));
  return current
    .filter(({ board }) => live.has(board))
    .map((table) => ({ ...table, match: live.get(table.board) }));
}

export function drawTables(view, isShown) {
  // By name, since the order in which they were paired would show who is last.
  const named = (table) => ({ ...table, name: nameAt(table, 0) });
  const tables = isShown ? byName(chosenFor(view).map(named)) : [];
  // The host is looking for whoever holds up the heat.
  if (view.isInstructor) tables.sort((a, b) => a.done - b.done);
  const mayWatch = view.state.tournament.may_watch;
  show($("#heat-tables"), tables.length > 0 && (mayWatch || !view.me));
  $("#tables")
    .css("--columns", Math.ceil(tables.length / PROJECTOR_ROWS))
    .toggleClass("is-choice", Boolean(view.me));
  drawList($("#tables"), tables, {
    template: "table-card",
    key: ({ board }) => board,
    draw: ($card, table) => drawCard($card, table, view, mayWatch),
  });
}
