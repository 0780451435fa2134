// The room as one page sees it: the public state, plus what follows from who is looking.

import { boardOf, games } from "./games.js";
import { count, teamName } from "./phrases.js";

const TEAM_SETTINGS = ["Each plays alone", "All vote together"];

/** Whatever takes turns: each team, and each player or bot who is in none. */
function sidesOf({ match, players }) {
  if (!match) return [];
  const teams = match.teams ?? [];
  const loners = players.filter((player) => player.team === null && player.in_match);
  return [
    ...teams.map((team) => ({
      ...team,
      id: team.team,
      name: teamName(team.team, teams.length),
      connected: true,
    })),
    ...loners.map((player) => ({ ...player, id: player.client_id })),
  ];
}

function seatOf({ state, clientId }) {
  const isHost = clientId !== null && clientId === state.host;
  return {
    me: state.players.find((player) => player.client_id === clientId) ?? null,
    isHost,
    isInstructor: isHost && state.class_room,
    /** Whether this seat may change settings and end breaks. */
    mayRun: isHost || (clientId !== null && !state.class_room),
  };
}

export function viewOf(room) {
  const { state, vote } = room;
  const { match, settings } = state;
  const seat = seatOf(room);
  const sides = sidesOf(state);
  const turn = match && !match.paused ? match.turn : null;
  const mySide = sides.find(({ id }) => id === (seat.me?.team ?? seat.me?.client_id)) ?? null;
  const onTurn = sides.find(({ id }) => id === (turn?.team ?? turn?.client_id)) ?? null;
  return {
    ...seat,
    state,
    match,
    settings,
    game: games[settings.game],
    humans: state.players.filter((player) => !player.bot && player.connected),
    hasTeams: Boolean(match?.teams?.length),
    sides,
    turn,
    onTurn,
    mySide,
    myTurn: mySide !== null && mySide === onTurn,
    vote: vote && vote.turn === turn?.id ? vote : null,
  };
}

function roomFlags({ state, settings, humans }) {
  const between = state.phase === "lobby" || state.phase === "results";
  return {
    [state.phase]: true,
    "between-matches": between,
    "door-open": state.door_open,
    chat: settings.chat,
    empty: state.players.length === 0,
    alone: humans.length < 2,
    "all-ready": humans.every((player) => player.ready),
    enough: state.sides_needed === 0,
    "opponent-needed": state.sides_needed > 0 && humans.length > 0,
    "load-failed": state.load_failures.length > 0,
    replay: state.replay > 0,
    missed: state.results?.missed.length > 0,
  };
}

function matchFlags({ match, settings, turn, hasTeams }) {
  return {
    teams: match ? hasTeams : settings.teams > 0,
    turn: turn !== null,
    break: match?.outcome && !match.paused,
    "held-break": match?.break_ms === null,
    paused: match?.paused,
  };
}

function seatFlags({ state, match, me, mySide, isHost, isInstructor, mayRun }) {
  return {
    player: me !== null,
    host: isHost,
    instructor: isInstructor,
    "invited-to-project": isInstructor && state.phase === "lobby",
    "in-play": mySide !== null && mySide.lives !== 0,
    "may-run": mayRun,
    "may-resume": isHost || (me !== null && match?.pause !== "host"),
  };
}

/** `data-when="host !paused"` in a template shows an element only while each flag holds. */
export function flagsOf(view) {
  return { ...roomFlags(view), ...matchFlags(view), ...seatFlags(view) };
}

/** `data-text="round"` in a template keeps an element's text up to date. */
export function textsOf({ state, match, settings, me, isInstructor }) {
  const greeting = me ? `You’re in, ${me.name}!` : "Lobby";
  return {
    greeting: isInstructor ? "Your class can join now" : greeting,
    game: boardOf(settings.game).data("title"),
    teams: TEAM_SETTINGS[settings.teams] ?? "Each team votes",
    headcount: state.players.length,
    players: count(state.players.length, "player"),
    replay: count(state.replay, "missed word"),
    round: match && `Round ${match.round}${match.rounds ? ` of ${match.rounds}` : ""}`,
  };
}
