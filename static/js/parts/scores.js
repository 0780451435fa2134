// The scoreboard, the teams' scores, and the bars of the last vote.

import { drawList, fill, show } from "../dom.js";
import { capital, count, isLetter, label, teamName } from "../phrases.js";
import { drawPeople, playerRow } from "./people.js";

const MOST_BARS = 4;

function livesNote({ lives }) {
  return lives !== null && (lives === 0 ? "out" : count(lives, "life", "lives"));
}

/** Highest first, where equal points share a rank. Nobody has a rank before anybody scores. */
function ranked(entries) {
  const sorted = [...entries].sort((a, b) => b.points - a.points);
  const rankOf = ({ points }) => sorted.findIndex((other) => other.points === points) + 1;
  return sorted.map((entry) => ({ entry, rank: sorted[0].points > 0 ? rankOf(entry) : "–" }));
}

function playerNotes(player, { match }) {
  if (!player.in_match) return ["watching"];
  if (player.team === null) return [livesNote(player)];
  return [match.teams.length > 1 && teamName(player.team, match.teams.length)];
}

export function scoreRows(view) {
  const players = view.state.players.filter((player) => !(view.hasTeams && player.bot));
  return ranked(players).map(({ entry: player, rank }) => {
    const row = playerRow(player, view);
    const onTurn = player.client_id === view.onTurn?.id;
    row.notes.push(...playerNotes(player, view), onTurn && "playing now");
    row.marks.push(onTurn && "on-turn");
    return { ...row, rank, value: player.points };
  });
}

function sideRows(view) {
  return ranked(view.sides).map(({ entry: side, rank }) => ({
    id: side.id,
    name: side.name,
    rank: view.sides.length > 1 ? rank : "",
    value: side.points,
    notes: [side === view.mySide && "your team", livesNote(side)],
    marks: [side === view.mySide && "me", side === view.onTurn && "on-turn"],
    manageable: view.isHost && Boolean(side.bot),
  }));
}

function drawTally(tally) {
  const bars = Object.entries(tally ?? {}).sort((a, b) => b[1] - a[1]);
  show($("#tally"), bars.length > 0);
  drawList($("#tally ol"), bars.slice(0, MOST_BARS), {
    template: "tally-row",
    key: ([choice]) => choice,
    draw($row, [choice, votes]) {
      const named = choice === "guess" ? "Solve" : label(choice);
      fill($row, { choice: isLetter(choice) ? capital(choice) : named, votes });
      $row.css("--share", votes / bars[0][1]);
    },
  });
}

/** `limit` is how many players there is room for. */
export function scores(limit = Infinity) {
  return () => (view) => {
    if (!view.match) return;
    drawTally(view.match.tally);
    drawPeople($("#sides"), view.hasTeams ? sideRows(view) : []);
    drawPeople($("#scoreboard"), scoreRows(view).slice(0, limit));
  };
}
