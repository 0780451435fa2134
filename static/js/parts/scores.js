// The scoreboard, the teams' scores, and the bars of the last vote.

import { drawList, fill, show } from "../dom.js";
import { t, tn } from "../i18n.js";
import { byPoints } from "../standing.js";
import { flagsOf } from "../view.js";
import { drawPeople, playerRow } from "./people.js";

const MOST_BARS = 4;

function livesNote({ lives }) {
  if (lives === null) return "";
  return lives === 0 ? t("out") : tn("{count} life", "{count} lives", lives);
}

/** Highest first. Nobody has a rank before anybody scores. */
function ranked(entries) {
  const sorted = byPoints(entries);
  return sorted[0]?.points > 0 ? sorted : sorted.map((entry) => ({ ...entry, rank: "–" }));
}

function playerNote(player, { sides, match }) {
  if (player.team === null) return livesNote(player);
  return match.teams.length > 1 && sides.find(({ id }) => id === player.team)?.name;
}

/** Rows of standings, each with its place and points. */
export function placesOf(standings, view) {
  return standings.map((standing) => ({
    ...playerRow(standing, view),
    rank: standing.points > 0 ? standing.rank : "–",
    value: standing.points,
    manageable: false,
  }));
}

/** In a class, only the leaders' points are known, and one's own, but not one's place. */
function knownFirst(players, { me, hasTeams }) {
  const known = ranked(players.filter(({ points }) => points !== null));
  const others = players.filter(({ points }) => points === null);
  const last = known.at(-1);
  if (others.length && last && last.client_id === me?.client_id) last.rank = "";
  return hasTeams ? known : [...known, ...others.map((player) => ({ ...player, rank: "" }))];
}

export function scoreRows(view) {
  const players = view.state.players.filter((player) => !(view.hasTeams && player.bot));
  const inMatch = players.filter((player) => player.in_match);
  const playing = knownFirst(inMatch, view).map((player) => {
    const row = playerRow(player, view);
    const onTurn = player.client_id === view.onTurn?.id;
    row.notes.push(playerNote(player, view), onTurn && t("playing now"));
    row.marks.push(onTurn && "on-turn");
    return { ...row, rank: player.rank, value: player.points ?? "" };
  });
  const watching = players.filter((player) => !player.in_match).map((p) => playerRow(p, view));
  for (const row of watching) row.notes.push(t("watching"));
  return [...playing, ...watching];
}

function sideRows({ sides, mySide, onTurn, hasControls }) {
  return ranked(sides).map((side) => ({
    id: side.id,
    name: side.name,
    rank: sides.length > 1 ? side.rank : "",
    value: side.points,
    notes: [side.id === mySide?.id && t("your team"), livesNote(side)],
    marks: [side.id === mySide?.id && "me", side.id === onTurn?.id && "on-turn"],
    manageable: hasControls && Boolean(side.bot),
  }));
}

function drawBallot(view) {
  const ballot = view.match.ballot ?? [];
  // Of choices with equal votes, the one that was played must not be the one left off.
  const bars = [...ballot].sort((a, b) => b.votes - a.votes || b.played - a.played);
  show($("#tally"), bars.length > 0);
  drawList($("#tally ol"), bars.slice(0, MOST_BARS), {
    template: "tally-row",
    draw($row, bar) {
      fill($row, { choice: view.game.nameMove(bar, view), votes: bar.votes });
      $row.css("--share", bar.votes / bars[0].votes).attr("data-played", String(bar.played));
    },
  });
}

/** `limit` is how many players there is room for. */
export function scores(limit = Infinity) {
  return () => (view) => {
    const isShared = flagsOf(view)["shared-turns"];
    show($("#turn-scores"), isShared);
    if (!isShared) return;
    drawBallot(view);
    drawPeople($("#sides"), view.hasTeams ? sideRows(view) : []);
    const rows = scoreRows(view).slice(0, limit);
    show($("#no-scores"), rows.length === 0);
    drawPeople($("#scoreboard"), rows);
  };
}
