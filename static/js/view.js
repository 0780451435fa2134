// The room as one page sees it: the public state, plus what follows from who is looking.

import { boardOf } from "./games.js";
import { playerName, t } from "./i18n.js";
import { teamName } from "./phrases.js";
import { reviewOf } from "./review.js";
import { traitsOf } from "./screen.js";
import { boardKeyOf, games, keysOf, modes } from "./scripts.js";

/** Whatever takes turns: each team, and each player or bot who is in none. */
function sidesOf({ match, players, class_room: classRoom }) {
  if (!match) return [];
  const teams = match.teams ?? [];
  const inTeam = ({ team }) => teams.some((each) => each.team === team);
  const loners = players.filter((player) => player.in_match && !inTeam(player));
  return [
    ...teams.map((team) => ({
      ...team,
      id: team.team,
      name: teamName(team.team, teams.length, classRoom),
      connected: true,
    })),
    ...loners.map((player) => ({
      ...player,
      id: player.client_id,
      name: playerName(player.client_id, player.name),
    })),
  ];
}

function seatOf({ state, clientId }) {
  const isHost = clientId !== null && clientId === state.host;
  const isMe = ({ client_id }) => client_id === clientId;
  return {
    me: state.players.find(isMe) ?? null,
    myStanding: (state.results?.standings ?? state.standings)?.find(isMe) ?? null,
    isHost,
    isInstructor: isHost && state.class_room,
    /** Those of the mode's commands that the server takes from this seat. */
    commands: clientId === null ? [] : state.commands[isHost ? "host" : "player"],
    /** Whether this seat may change settings. */
    mayRun: isHost || (clientId !== null && !state.class_room),
  };
}

function turnOf({ state, vote }, match, seat, mode) {
  const sides = match ? sidesOf(state) : [];
  const turn = match && !state.paused ? match.turn : null;
  const sideOf = (who) => sides.find(({ id }) => id === who?.team || id === who?.client_id) ?? null;
  const [mySide, onTurn] = [sideOf(mode.playsAs(seat, turn)), sideOf(turn)];
  return {
    sides,
    turn,
    onTurn,
    mySide,
    myTurn: mySide !== null && mySide === onTurn,
    vote: vote && vote.turn === turn?.id ? vote : null,
  };
}

/** `fetched` names the parts that have come on demand. */
export function viewOf(room, fetched = new Set()) {
  const { state } = room;
  const { settings } = state;
  const keys = keysOf(state);
  // Until its scripts have come, nothing true can be said about a match, and no button would work.
  const hasScripts = games.has(keys.game) && modes.has(keys.mode);
  const { match = null, results = null } = hasScripts ? state : {};
  const mode = modes.get(keys.mode);
  const seat = seatOf(room);
  const view = {
    ...seat,
    ...turnOf(room, match, seat, mode),
    state,
    match,
    results,
    settings,
    names: room.names,
    hasScripts,
    /** Whether this is the host's page, and its controls work. */
    hasControls: seat.isHost && fetched.has("controls"),
    modeKey: keys.mode,
    mode,
    /** The mode of the settings, and its traits. At the results, that is the next match's. */
    chosen: modes.get(settings.mode),
    traits: traitsOf(settings),
    boardKey: match ? boardKeyOf(state) : keys.game,
    game: games.get(match ? boardKeyOf(state) : keys.game),
    humans: state.players.filter((player) => !player.bot && player.connected),
    hasTeams: Boolean(match?.teams?.length),
    pause: state.paused,
  };
  const hasReview = Boolean(view.mySide || view.myStanding) && mode.needsReview(view);
  const review = hasReview ? reviewOf(state) : null;
  return {
    ...view,
    hasReview,
    review,
    reviewing: hasReview && review === null,
    /** Whether others are waiting for this player. */
    awaited: view.myTurn && mode.turnsAreNews,
  };
}

function roomFlags({ state, settings, humans, modeKey, hasScripts }) {
  const between = state.phase === "lobby" || state.phase === "results";
  return {
    [state.phase]: true,
    [`mode-${modeKey}`]: hasScripts,
    class: state.class_room,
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
    report: Boolean(state.report),
    "to-replay": state.report?.to_replay > 0,
  };
}

function matchFlags(view) {
  const { match, results, settings, turn, hasTeams, pause, game } = view;
  return {
    board: match !== null,
    "shared-turns": match !== null,
    teams: match ? hasTeams : settings.teams > 0,
    turn: turn !== null,
    inputs: turn !== null,
    keys: match !== null && game.usesKeys(view),
    break: match?.outcome && !view.pause,
    "held-break": match?.break_ms === null,
    paused: pause !== null,
    standings: results !== null,
    rounds: results !== null,
    "own-words": results !== null,
  };
}

function seatFlags({ state, me, mySide, isHost, isInstructor, mayRun, pause, commands }) {
  return {
    player: me !== null,
    host: isHost,
    instructor: isInstructor,
    "invited-to-project": isInstructor && state.phase === "lobby",
    "in-play": mySide !== null && mySide.lives !== 0,
    "may-run": mayRun,
    "may-end-turn": commands.includes("resolve"),
    "may-end-break": commands.includes("next_round"),
    "may-pause": commands.includes("pause"),
    "may-resume": commands.includes("resume") && (isHost || pause !== "host"),
  };
}

/** `data-when="host !paused"` in a template shows an element only while each flag holds. */
export function flagsOf(view) {
  const sources = [roomFlags, matchFlags, seatFlags, view.game.flags, view.mode.flags];
  return Object.assign({}, ...sources.map((flags) => flags(view)));
}

function roundOf({ round, rounds }) {
  return rounds ? t("Round {round} of {rounds}", { round, rounds }) : t("Round {round}", { round });
}

function pauseOf(cause) {
  const reasons = {
    host: t("The host has paused the match."),
    away: t("Everyone lost their connection. The match carries on when they are back."),
    idle: t("Nobody has moved for a while. Any player can resume."),
  };
  return reasons[cause];
}

/** `data-text="round"` in a template keeps an element's text up to date. */
export function textsOf(view) {
  const { match, settings } = view;
  return {
    game: boardOf(settings.game).data("title"),
    round: match && roundOf(match),
    pause: pauseOf(view.pause),
    next: t("Next round"),
    ...view.mode.texts(view),
  };
}
