// The projector's end screen.

import { drawList, fill } from "../dom.js";
import { count, teamName } from "../phrases.js";
import { drawRounds, lastRound } from "./results.js";

const STEPS = 3;

/** Team members share a rank, so among them the podium goes by personal points. */
function topPlayers({ standings, teams }) {
  if (teams.length === 0) return standings.slice(0, STEPS);
  const humans = standings.filter(({ bot }) => !bot).sort((a, b) => b.points - a.points);
  const rankOf = ({ points }) => humans.findIndex((other) => other.points === points) + 1;
  return humans.slice(0, STEPS).map((standing) => ({ ...standing, rank: rankOf(standing) }));
}

function teamScores({ teams }) {
  const score = ({ team, points }) => `${teamName(team, teams.length)}: ${count(points, "point")}`;
  return teams.slice(0, STEPS).map(score).join(" · ");
}

export function podium() {
  return ({ state: { results } }) => {
    if (!results) return;
    const humansWon = results.standings.some(({ bot, outcome }) => !bot && outcome === "win");
    fill($("#results").attr("data-outcome", humansWon ? "win" : "lose"), {
      message: results.message,
      teams: teamScores(results),
      "last-round": lastRound(results),
    });
    drawList($("#podium"), topPlayers(results), {
      template: "podium-step",
      draw($step, { name, rank, points }) {
        fill($step, { name, place: rank, points: count(points, "point") }).attr("data-rank", rank);
      },
    });
    drawRounds(results);
  };
}
