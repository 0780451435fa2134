// A race: the racer's banner and end screen, and the track for the host and the projector.

import { fill, loadStyles, show } from "../dom.js";
import { listOf, say, t, tn } from "../i18n.js";
import { mendMissingPart } from "../missing-part.js";
import * as ownBoard from "../parts/own-board.js";
import { drawPeople, playerRow } from "../parts/people.js";
import { placesOf } from "../parts/scores.js";
import { drawTrack } from "../parts/track.js";
import { teamName } from "../phrases.js";
import { byName, byPoints, ownPlace, placeOf } from "../standing.js";
import * as turns from "./turns.js";

export {
  endBreak,
  needsReview,
  otherBoards,
  turnsAreNews,
} from "../parts/own-board.js";

const LEADERS = 5;

export const playsWholeList = true;
export const labels = { ...turns.labels, "rounds-label": t("Words") };

export function flags(view) {
  const { state, match } = view;
  return {
    ...ownBoard.flags(view),
    goal: Boolean(state.goal),
    honours: view.results !== null && honoursOf(state) !== "",
    "answering-in-class": state.class_room && match !== null && !match.finished,
  };
}

export function texts(view) {
  return { ...ownBoard.texts(view), game: t("Race"), honours: honoursOf(view.state) };
}

/** What the end says besides who won. */
function honoursOf({ goal, most_improved: improved }) {
  const ofClass = goal?.built >= goal?.target && t("Together, you built the castle!");
  const ofOne =
    improved &&
    tn(
      "Most improved: {names}, on {count} word.",
      "Most improved: {names}, on {count} words.",
      improved.learned,
      { names: listOf(improved.names) },
    );
  return [ofClass, ofOne].filter(Boolean).join(" ");
}

/** `{headline, recap}`, where a racer has gained something that is their own. */
function gainOf({ state, me }) {
  const mine = state.standings?.find(({ client_id }) => client_id === me?.client_id) ?? {};
  const { learned, best_before: best, points } = mine;
  const isBest = best !== null && points > best;
  const words =
    learned > 0 && tn("You improved on {count} word!", "You improved on {count} words!", learned);
  const record = isBest
    ? t("Your best yet on this list, up from {points}.", { points: best })
    : best && t("Your best on this list is {points}.", { points: best });
  return { headline: words || (isBest && t("A new personal best!")), recap: record };
}

export function clock({ state, settings, pause, isInstructor }) {
  if (state.young && !isInstructor) return null;
  if (state.phase !== "playing" || typeof state.ends_ms !== "number") return null;
  const total = settings.minutes * 60000;
  return { left: state.ends_ms, total, running: pause === null, urgent: true, inMinutes: true };
}

function place({ state, myStanding: mine }) {
  if (state.young) return "";
  const teams = state.team_standings ?? [];
  const myTeam = teams.find(({ team }) => team === mine?.team);
  if (myTeam) {
    const name = teamName(myTeam.team, teams.length);
    return teams[0].points > 0 ? `${name} · ${placeOf(myTeam.rank, teams.length)}` : name;
  }
  return mine?.points > 0 ? ownPlace(mine.rank, state.racers, state) : "";
}

export function banner(view) {
  return { mood: "open", headline: ownBoard.headlineOf(view.match), detail: place(view) };
}

export function verdict(view) {
  const { earned } = view.match.outcome;
  const told = ownBoard.verdict(view);
  const points = earned > 0 && tn("+{count} point", "+{count} points", earned);
  return { ...told, detail: [points, told.detail].filter(Boolean).join(" · ") };
}

function whoWon(results) {
  const { teams, standings } = results;
  const winners = (teams.length ? teams : standings).filter(({ outcome }) => outcome === "win");
  if (winners.length !== 1) return say(results);
  return t("{name} wins!", { name: winners[0].name ?? teamName(winners[0].team, teams.length) });
}

/** It leads with what the racer has gained. After that, only winning is singled out. */
export function ending(view) {
  const { results, myStanding: mine } = view;
  const told = { ...turns.ending(view), stats: [] };
  if (results.tie_broken) told.recap = t("Equal points are split by who finished quicker.");
  const gain = gainOf(view);
  told.gain = gain.headline;
  told.recap = [gain.recap, told.recap].filter(Boolean).join(" ");
  if (mine?.outcome === "win") {
    return {
      ...told,
      headline: gain.headline || told.headline,
      message: gain.headline ? told.headline : "",
    };
  }
  const over = results.ending === "time" ? t("Time’s up!") : t("The race is over");
  return { ...told, outcome: "none", headline: gain.headline || over, message: whoWon(results) };
}

function leadersOf({ state: { standings, team_standings: teams } }) {
  const named = standings.filter((row) => row.named);
  return teams?.length ? byPoints(named) : named;
}

/** The first few and themselves. */
function seenByRacer({ state: { standings }, myStanding }) {
  return standings.filter((row, at) => row === myStanding || (at < LEADERS && row.points > 0));
}

function drawLeaders(view, leaders) {
  const { state, myStanding: mine } = view;
  const teams = state.team_standings ?? [];
  const scored = (row) => ({ rank: row.points > 0 ? row.rank : "–", value: row.points });
  const teamRows = teams.map((row) => ({
    ...scored(row),
    id: row.team,
    name: teamName(row.team, teams.length),
    marks: [row.team === mine?.team && "me"],
  }));
  const rows = (mine ? seenByRacer(view) : leaders).map((row) => ({
    ...playerRow(row, view),
    ...scored(row),
    ...(mine && teams.length > 0 && { rank: "" }),
    manageable: false,
  }));
  show($("#race-teams"), mine && teams.length > 0 && !state.young);
  drawPeople($("#race-team-list"), mine ? teamRows : []);
  drawPeople($("#race-leaders"), rows);
  show($("#race-no-leaders"), rows.length === 0 && !teams.some(({ points }) => points > 0));
}

/** In the order of their names, since this page too may be on the projector. */
function drawRacers(view) {
  const present = new Map(view.state.players.map((player) => [player.client_id, player]));
  const rows = byName(view.state.standings).map((row) =>
    playerRow({ ...row, ...present.get(row.client_id) }, view),
  );
  drawPeople($("#racers"), rows);
}

function drawOnlookers(view, leaders) {
  const { racers: total, track } = view.state;
  const { finished } = track;
  const racing = tn("{count} is racing", "{count} are racing", total);
  fill($("#race"), {
    headline: view.pause ? t("Paused") : t("The race is on!"),
    detail: finished ? t("{finished} of {total} finished", { finished, total }) : racing,
  });
  $("#race .turn").attr("data-mood", view.pause ? "paused" : "open");
  if (view.state.goal) drawGoal(view.state.goal).catch(mendMissingPart);
  else drawTrack(view.state, leaders);
}

/** Only those who look on need the picture. */
async function drawGoal(goal) {
  const [{ drawCastle }] = await Promise.all([import("../parts/castle.js"), loadStyles("castle")]);
  drawCastle($("#race .goal"), goal);
}

function drawFinished(view) {
  const points = tn("{count} point", "{count} points", view.me.points);
  fill($("#race-finished"), { placing: [place(view), points].filter(Boolean).join(" · ") });
}

export function start(room) {
  const drawDeck = ownBoard.deck(room);

  return (view) => {
    drawDeck(view);
    if (view.state.phase !== "playing" || !view.state.standings) return;
    const leaders = leadersOf(view);
    drawLeaders(view, leaders);
    if (view.isInstructor) drawRacers(view);
    if (view.isHost) drawPeople($("#race-places"), placesOf(view.state.standings, view));
    if (view.match) drawFinished(view);
    else if (view.state.track) drawOnlookers(view, leaders);
  };
}
