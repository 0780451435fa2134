// A tournament: a player's table and their wait between heats, the standings, and the host's buttons.

import { accepted, confirmed, drawList, fill, setText, show } from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { drawPeople, playerRow } from "../parts/people.js";
import { fullStop } from "../phrases.js";
import { ownPlace } from "../standing.js";
import { drawTables, namesAt, resultFor, resultOf, tablesOf } from "./tournament-tables.js";
import * as turns from "./turns.js";

const LEADERS = 5;
const COMINGS_AND_GOINGS = ["joined", "left", "away", "back"];

/** How the last round at this player's own table ended. The results do not carry it. */
let lastRound = null;

/** Of a crowd's news, a player hears what concerns their own table. */
export function isSpoken({ type, client_id: about, phrase }, { state, me, sides }) {
  if (COMINGS_AND_GOINGS.includes(type)) {
    return state.phase !== "playing" || sides.some(({ id }) => id === about);
  }
  const isMine = ({ player }) => player === me?.client_id;
  return type !== "table_end" || Object.values(phrase.args).some(isMine);
}

export function needsReview(view) {
  return !tablesOf(view).watched && turns.needsReview(view);
}

export function flags(view) {
  const { state, match, me, sides, pause } = view;
  if (state.phase !== "playing" || !state.tournament) return { rounds: false };
  const { watched } = tablesOf(view);
  const inBreak = state.tournament.in_break;
  const isPlaying = Boolean(match) && !watched && !match.finished;
  const board = isPlaying || Boolean(watched);
  const isHeld = match?.break_ms === null && !match.finished;
  return {
    board,
    watching: Boolean(watched),
    onlooker: !me && !board,
    "shared-turns": isPlaying,
    "held-break": isHeld,
    // In a class, nobody cuts short a break that their opponent is reading.
    "may-end-break": isPlaying && (isHeld || !state.class_room || sides.some(({ bot }) => bot)),
    "may-end-turn": false,
    "may-end-heat": view.isHost && !isPlaying && !inBreak,
    "may-start-heat": view.mayRun && inBreak && !pause,
  };
}

function whatComesNext({ state: { tournament }, mayRun, pause }) {
  const { playing, in_break: inBreak, break_ms: left } = tournament;
  if (!inBreak) {
    return tn("{count} table is still playing.", "{count} tables are still playing.", playing);
  }
  if (pause) return "";
  if (left !== null) return t("The next heat starts in a moment.");
  return mayRun
    ? t("Start the next heat when everyone is ready.")
    : t("Waiting for the host to start the next heat.");
}

function meeting(view) {
  const { mine, watched } = tablesOf(view);
  if (watched) return t("{one} against {other}", namesAt(watched));
  return mine && t("You play {name}", { name: resultFor(mine, view.me.client_id).name });
}

export function texts(view) {
  if (view.state.phase !== "playing" || !view.state.tournament) return {};
  const { heat, heats, in_break: inBreak } = view.state.tournament;
  const title = t("Heat {heat} of {heats}", { heat, heats });
  return {
    heat: title,
    "heat-headline": inBreak ? t("Heat {heat} of {heats} is over", { heat, heats }) : title,
    "next-heat": whatComesNext(view),
    meeting: meeting(view),
  };
}

export function clock(view) {
  const { state, settings, pause } = view;
  const { heat, break_ms: left } = state.tournament ?? {};
  if (typeof left !== "number") return turns.clock(view);
  return { id: heat, left, total: settings.break_seconds * 1000, running: !pause, urgent: false };
}

function onceDecided(view) {
  const { watched } = tablesOf(view);
  if (!watched?.done) return null;
  return { mood: "open", good: null, headline: resultOf(watched), detail: whatComesNext(view) };
}

export function banner(view) {
  // The usual banner would tell someone who is watching that they play in the next match.
  const asSeen = tablesOf(view).watched ? { ...view, me: null } : view;
  return onceDecided(view) ?? turns.banner(asSeen);
}

export function verdict(view) {
  return { ...turns.verdict(view), ...onceDecided(view) };
}

function recapOf(round, { game, names }) {
  if (!round) return "";
  const told = t("Last round: {outcome}", { outcome: say(round, names) });
  return [told, game.recap(round).lesson].filter(Boolean).map(fullStop).join(" ");
}

function recordOf(results) {
  const count = (outcome) => results.filter((each) => each.record === outcome).length;
  return [
    [t("Wins"), count("win")],
    [t("Draws"), count("draw")],
    [t("Losses"), count("loss")],
  ];
}

function myHeats({ state, myStanding }) {
  const id = myStanding?.client_id;
  const mine = state.tournament.tables.filter(({ players }) => players.includes(id));
  return mine.map((table) => ({ heat: table.heat, ...resultFor(table, id) }));
}

/** Only winning is singled out: everyone else has a place and a record. */
export function ending(view) {
  const { results, myStanding: mine } = view;
  const told = { ...turns.ending(view), stats: recordOf(myHeats(view)) };
  told.recap = results.tie_broken ? t("Equal points are split by the opponents’ points.") : "";
  if (!mine || !results.decided) return told;
  if (mine.outcome !== "win") {
    return { ...told, outcome: "none", headline: t("The tournament is over") };
  }
  const isShared = results.standings.filter(({ outcome }) => outcome === "win").length > 1;
  if (isShared) return { ...told, headline: t("You share the win!") };
  return { ...told, headline: t("You win the tournament!"), message: "" };
}

function drawMyHeats(view) {
  const heats = myHeats(view);
  const last = view.state.tournament.heat;
  drawList(show($("#my-heats"), heats.length > 0).find("ol"), heats, {
    template: "my-heat",
    draw($row, { heat, headline, why, record }) {
      fill($row, { heat, headline, why: why || (heat === last && recapOf(lastRound, view)) || "" });
      $row.attr("data-good", record === "win" ? "true" : null);
    },
  });
}

function withoutATable({ myStanding, state: { tournament } }) {
  const isLast = tournament.heat >= tournament.heats;
  return {
    outcome: "none",
    headline: myStanding ? t("Welcome back!") : t("You’re in!"),
    why: isLast ? t("The last heat began without you.") : t("You play from the next heat."),
  };
}

function drawWait(view) {
  const { mine } = tablesOf(view);
  const { myStanding: standing, state, match, me } = view;
  if (mine && !mine.done) return;
  const { outcome, headline, why } = mine ? resultFor(mine, me.client_id) : withoutATable(view);
  const place = standing && ownPlace(standing.rank, state.tournament.entrants, state);
  const placing = standing && [
    place && t("{place} so far", { place }),
    tn("{count} point", "{count} points", standing.points),
  ];
  const recap = mine?.ending === "played" ? recapOf(match?.outcome, view) : "";
  fill($("#table-result"), { headline, why, recap, placing: placing?.filter(Boolean).join(" · ") });
  $("#table-result").attr("data-outcome", outcome);
}

function standingRows(standings, view) {
  const seats = new Map(view.state.players.map((player) => [player.client_id, player]));
  const hasScores = view.state.standings[0]?.points > 0;
  return standings.map((standing) => {
    const seat = seats.get(standing.client_id);
    const row = playerRow({ ...seat, ...standing }, view);
    row.notes.push(hasScores && t("opponents’ points: {points}", { points: standing.tiebreak }));
    const manageable = row.manageable && Boolean(seat);
    return { ...row, rank: hasScores ? standing.rank : "–", value: standing.points, manageable };
  });
}

/** The host has everyone. Others have the leaders and themselves. */
function drawStandings(view) {
  const { state, myStanding, isHost, me } = view;
  const { standings } = state;
  const isPublic = state.class_room || !me;
  const named = isPublic ? standings.filter((row) => row.named) : standings;
  const leaders = isHost ? standings : named.slice(0, LEADERS);
  const isMine = (row) => row === myStanding && standings[0].points > 0;
  const rows = standings.filter((row) => leaders.includes(row) || isMine(row));
  drawPeople($("#league"), standingRows(rows, view));
  show($("#no-leaders"), rows.length === 0);
  const count = isHost || me ? 0 : named.length - leaders.length;
  setText($("#more-leaders"), count > 0 ? t("and {count} more", { count }) : "");
}

function bindButtons(room) {
  const send = async (command, fields) => accepted(await room.send(command, fields));
  const watch = (board) => send("watch", { code: room.code, board });
  const onPress = (selector, act) =>
    $("main").on("click", selector, (event) => event.detail < 2 && act($(event.currentTarget)));

  onPress("#tables .watch", ($button) => watch($button.closest("li").attr("data-key")));
  onPress("#stop-watching", () => watch(null));
  onPress("#next-heat", () => send("next_round"));
  onPress("#end-heat", async ($button) => {
    const { heat } = room.state.tournament;
    const question = t("Each table that is still playing is decided as it stands.");
    if (!(await confirmed(question, $button.text()))) return;
    // The heat may have ended by itself while the question was open.
    const now = room.state?.phase === "playing" && room.state.tournament;
    if (now?.heat === heat && !now.in_break) send("resolve");
  });
}

export function start(room) {
  let isWatching = false;
  bindButtons(room);
  room.on("payloads", (payloads) => {
    const last = payloads.findLast(({ type }) => ["round_start", "round_end"].includes(type));
    if (!last || isWatching) return;
    lastRound = last.type === "round_end" ? last : null;
    if (room.state.results) room.redraw();
  });

  return (view) => {
    if (!view.state.tournament) return;
    if (view.results) return view.me && drawMyHeats(view);
    isWatching = Boolean(tablesOf(view).watched);
    drawStandings(view);
    drawTables(view, !flags(view).board);
    if (view.me) drawWait(view);
  };
}
