// The end of a match: each player's own verdict, the standings, and the rounds played.

import { drawList, fill, setText, show } from "../dom.js";
import { games } from "../games.js";
import { drawPeople, playerRow } from "../parts/people.js";
import { count, fullStop, label, ordinal, teamName } from "../phrases.js";

const HEADLINES = { win: "You win!", lose: "You lost this one", none: "Results" };
const TEAM_HEADLINES = { win: "Your team wins!", lose: "Your team lost" };
const MARKS = { true: ["✓", "Solved"], false: ["✕", "Missed"] };

function placing(mine, { standings, teams }) {
  if (!mine) return "";
  if (mine.team !== null) {
    return `${teamName(mine.team, teams.length)} · ${count(mine.points, "personal point")}`;
  }
  const points = count(mine.points, "point");
  return standings.length > 1 ? `${ordinal(mine.rank)} of ${standings.length} · ${points}` : points;
}

function drawVerdict(results, me) {
  const mine = results.standings.find(({ client_id }) => client_id === me?.client_id);
  const outcome = mine?.outcome ?? "none";
  fill($("#results").attr("data-outcome", outcome), {
    headline: (mine?.team ? TEAM_HEADLINES : HEADLINES)[outcome],
    placing: placing(mine, results),
    message: results.message,
    "last-round": lastRound(results),
  });
  drawList($("#my-stats"), Object.entries(mine?.stats ?? {}), {
    template: "stat",
    draw: ($stat, [name, figure]) => fill($stat, { label: label(name), figure }),
  });
}

function standingRow(standing, view) {
  const { teams } = view.state.results;
  const row = playerRow(standing, view);
  const stats = Object.entries(standing.stats).filter(([, figure]) => figure > 0);
  row.notes.push(
    teams.length > 1 && standing.team !== null && teamName(standing.team, teams.length),
    ...stats.map(([name, figure]) => `${label(name).toLowerCase()}\u00a0${figure}`),
  );
  // Members share their team's rank, which the list of teams shows once.
  const rank = teams.length ? "" : standing.rank;
  row.marks.push(rank !== "" && standing.outcome === "win" && "winner");
  return { ...row, rank, value: standing.points, manageable: false };
}

function drawStandings(view) {
  const { standings, teams } = view.state.results;
  const teamRows = teams.map(({ team, rank, points, outcome }) => ({
    id: team,
    name: teamName(team, teams.length),
    notes: [outcome === "win" ? "won" : "lost"],
    marks: [outcome === "win" && "winner"],
    rank,
    value: points,
  }));
  drawPeople($("#team-standings"), teamRows);
  drawPeople(
    $("#standings"),
    standings.map((standing) => standingRow(standing, view)),
  );
}

/** The last round has no break, so its outcome is told here. */
export function lastRound(results) {
  const [game, last] = [games[results.game], results.rounds.at(-1)];
  if (!last) return "";
  const told = [game.summary?.(results), `Last round: ${last.message}`, game.recap(last).lesson];
  return told.filter(Boolean).map(fullStop).join(" ");
}

export function drawRounds({ game, rounds }) {
  show($("#no-rounds"), rounds.length === 0);
  drawList(show($("#rounds"), rounds.length > 0), rounds.map(games[game].recap), {
    template: "round-row",
    draw($row, { word, note, good }, index) {
      const [mark, meaning] = MARKS[good] ?? [index + 1, `Round ${index + 1}`];
      fill($row, { mark, word, note }).attr("data-good", String(good));
      $row.find(".mark").attr("aria-label", meaning);
    },
  });
}

export function results() {
  return (view) => {
    const { results } = view.state;
    if (!results) return;
    drawVerdict(results, view.me);
    drawStandings(view);
    drawRounds(results);
    setText($("#missed-words"), results.missed.map(({ word }) => word).join(", "));
  };
}
