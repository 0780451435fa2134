// The projector's end screen.

import { drawList, fill, setText, show } from "../dom.js";
import { t, tn } from "../i18n.js";
import { drawPeople } from "../parts/people.js";
import { teamName } from "../phrases.js";
import { byPoints } from "../standing.js";
import { drawRounds, endingOf, teamRows } from "./results.js";

const STEPS = 3;
const MOST_ON_A_STEP = 30;

/** Team members share a rank, so the podium goes by personal points, or else shows the teams. */
function honoured({ results: { standings, teams, decided }, state }) {
  if (decided === false || state.young) return [];
  const named = standings.filter((row) => row.named);
  if (teams.length === 0) return named;
  const humans = byPoints(named.filter(({ bot, points }) => !bot && points > 0));
  if (humans.length) return humans;
  const nameOf = ({ team }) => teamName(team, teams.length, state.class_room);
  const loners = named.filter(({ team }) => team === null);
  return [...teams.map((team) => ({ ...team, name: nameOf(team) })), ...loners];
}

/** A step for each of the first places, with everyone who shares it. */
function stepsOf(standings) {
  const places = Array.from({ length: STEPS }, (_, index) => index + 1);
  const steps = places.map((place) => standings.filter(({ rank }) => rank === place));
  return steps.filter((step) => step.length > 0);
}

function drawStep($step, sharers) {
  const [{ rank, points }] = sharers;
  const named = sharers.slice(0, MOST_ON_A_STEP);
  const count = sharers.length - named.length;
  fill($step, {
    place: rank,
    points: tn("{count} point", "{count} points", points),
    more: count ? t("and {count} more", { count }) : "",
  });
  $step.attr("data-rank", rank).toggleClass("is-crowd", named.length > STEPS);
  drawList($step.find(".names"), named, {
    template: "podium-name",
    draw: ($name, { name }) => setText($name, name),
  });
}

/** Nobody scrolls a projector, so it says how many words it has no room for. */
function countRoundsLeftOff() {
  const box = $("#rounds")[0].getBoundingClientRect();
  const count = $("#rounds li").filter((_, row) => {
    const { left, right } = row.getBoundingClientRect();
    return left > box.right - 1 || right < box.left + 1;
  }).length;
  setText($("#more-rounds"), count && box.width ? t("and {count} more", { count }) : "");
}

export function podium() {
  // A frame later, since the count itself takes room from the list.
  new ResizeObserver(() => requestAnimationFrame(countRoundsLeftOff)).observe($("#rounds")[0]);
  return (view) => {
    const { results } = view;
    if (!results) return;
    const { headline, message, recap } = endingOf(view);
    const steps = stepsOf(honoured(view));
    const ofTeamsPlayers = results.teams.length > 0 && steps[0]?.[0].bot === null;
    const caption = ofTeamsPlayers ? t("Top players") : "";
    const sides = [...results.teams, ...results.standings];
    const humansWon = sides.some(({ bot, outcome }) => !bot && outcome === "win");
    const outcome = humansWon ? "win" : steps.length ? "lose" : "none";
    fill($("#results").attr("data-outcome", outcome), {
      message: message || headline,
      caption,
      recap,
    });
    drawList($("#podium"), steps, { template: "podium-step", draw: drawStep });
    show($("#final-teams"), results.teams.length > 0 && !view.state.young);
    drawPeople($("#team-standings"), teamRows(view));
    drawRounds(view);
    countRoundsLeftOff();
  };
}
