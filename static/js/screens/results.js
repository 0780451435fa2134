// The end of a match: each player's own verdict, the standings, and the rounds played.

import { drawList, fill, show } from "../dom.js";
import { t } from "../i18n.js";
import { drawPeople, playerRow } from "../parts/people.js";
import { teamName } from "../phrases.js";
import { byPoints } from "../standing.js";

/** A player's statistics, each `[label, figure]`. */
function statsOf(standing, { game }) {
  const plain = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  const stats = Object.entries(standing?.stats ?? {});
  return stats.map(([name, figure]) => [game.statLabels[name] ?? plain(name), figure]);
}

/** The mode's `ending`. Among young learners, nobody wins or loses. */
export function endingOf(view) {
  const { gain, ...told } = view.mode.ending(view);
  if (!view.state.young || !view.results.decided) return told;
  const headline = gain || t("All done!");
  return { ...told, outcome: "none", headline, placing: "", message: "", recap: "" };
}

function drawVerdict(view) {
  const { outcome, stats = statsOf(view.myStanding, view), ...words } = endingOf(view);
  fill($("#results").attr("data-outcome", outcome), words);
  // A voter's moves are the team's, so theirs can all be nought.
  drawList($("#my-stats"), stats.some(([, figure]) => figure > 0) ? stats : [], {
    template: "stat",
    draw: ($stat, [label, figure]) => fill($stat, { label, figure }),
  });
}

function standingRow(standing, view) {
  const { teams, decided } = view.results;
  const row = playerRow(standing, view);
  const stats = statsOf(standing, view).filter(([, figure]) => figure > 0);
  row.notes.push(
    teams.length > 1 && standing.team !== null && teamName(standing.team, teams.length),
    ...stats.map(([label, figure]) => `${label}\u00a0${figure}`),
  );
  // Members share their team's rank, which the list of teams shows once.
  const rank = teams.length || decided === false ? "" : standing.rank;
  row.marks.push(rank !== "" && standing.outcome === "win" && "winner");
  return { ...row, rank, value: standing.points, manageable: false };
}

export function teamRows({ results: { teams, decided }, state }) {
  return teams.map(({ team, rank, points, outcome }) => ({
    id: team,
    name: teamName(team, teams.length, state.class_room),
    notes: [decided !== false && (outcome === "win" ? t("won") : t("lost"))],
    marks: [outcome === "win" && "winner"],
    rank: decided === false || teams.length === 1 ? "" : rank,
    value: points,
  }));
}

function drawStandings(view) {
  const { standings } = view.results;
  const shown = standings.filter((row) => row.named || row === view.myStanding);
  const rowsOf = (some) => some.map((standing) => standingRow(standing, view));
  drawPeople($("#team-standings"), teamRows(view));
  drawPeople($("#standings"), rowsOf(shown));
  show($("#nobody-named"), shown.length + view.results.teams.length === 0);
  if (view.isInstructor) drawPeople($("#all-places"), rowsOf(standings));
}

/** Among friends, once there has been a rematch. */
function drawWins(view) {
  const { wins = {} } = view.results;
  const players = view.state.players.map((p) => ({ ...p, points: wins[p.client_id] ?? 0 }));
  const isContest = !view.state.class_room && players.length > 1;
  show($("#wins"), isContest && players.some(({ points }) => points > 0));
  const rows = byPoints(isContest ? players : []).map((player) => ({
    ...playerRow(player, view),
    value: player.points,
    manageable: false,
  }));
  drawPeople($("#matches-won"), rows);
}

export function drawRounds({ results: { rounds }, game }) {
  const marks = { true: ["✓", t("Solved")], false: ["✕", t("Missed")] };
  show($("#no-rounds"), rounds.length === 0);
  drawList(show($("#rounds"), rounds.length > 0), rounds.map(game.recap), {
    template: "round-row",
    draw($row, { word, note, good }, index) {
      const [mark, meaning] = marks[good] ?? [index + 1, t("Round {round}", { round: index + 1 })];
      fill($row, { mark, word, note }).attr("data-good", String(good));
      $row.find(".mark").attr("aria-label", meaning);
    },
  });
}

export function results() {
  return (view) => {
    if (!view.results) return;
    drawVerdict(view);
    drawStandings(view);
    drawWins(view);
    drawRounds(view);
  };
}
