// Who is here, and the ready check. Both stay on show with the results, for the next match.

import { accepted, drawList, fill, setText } from "../dom.js";
import { listOf, say, t, tn } from "../i18n.js";
import { hasTeamLists } from "../live.js";
import { drawPeople, playerRow } from "../parts/people.js";
import { teamName } from "../phrases.js";

const MOST_NAMED = 3;

function tooFew({ state, humans, settings, isHost, traits }) {
  if (humans.length === 0) return t("Waiting for players to join.");
  if (!isHost) return t("This game needs an opponent. The host can add the computer.");
  if (settings.teams === 1 && traits.sharesOneBoard) {
    return t("One team needs an opponent: make two teams, or add the computer.");
  }
  return tn(
    "This game needs {count} more player. Invite someone, or add the computer.",
    "This game needs {count} more players. Invite someone, or add the computer.",
    state.sides_needed,
  );
}

function readyStatus(view) {
  const { state, humans, me, isInstructor } = view;
  if (state.sides_needed > 0) return tooFew(view);
  const late = humans.filter((player) => !player.ready);
  const tally = { ready: humans.length - late.length, all: humans.length };
  if (isInstructor) {
    if (late.length === 0) return t("Everyone is ready.");
    return t("{ready} of {all} ready. You need not wait for the rest.", tally);
  }
  if (state.class_room) return t("{ready} of {all} ready. The host starts the match.", tally);
  if (!me?.ready) {
    if (humans.length < 2) return t("Ready when you are.");
    return t("{ready} of {all} ready. It starts when all are.", tally);
  }
  if (late.length === 0 || late.length > MOST_NAMED) return t("{ready} of {all} ready.", tally);
  return t("Waiting for {names}.", { names: listOf(late.map(({ name }) => name)) });
}

function rosterRow(player, view) {
  const row = playerRow(player, view);
  row.marks.push(player.ready && "ready");
  return { ...row, value: player.ready ? t("Ready") : "" };
}

/** A player sees their own team first. Whoever is in no team stays in the plain list. */
function drawRoster(view) {
  const { state, settings, me } = view;
  const teams = hasTeamLists(state) ? [...Array(settings.teams).keys()].map((n) => n + 1) : [];
  const rowsOf = (belongs) => state.players.filter(belongs).map((each) => rosterRow(each, view));
  teams.sort((a, b) => (b === me?.team) - (a === me?.team));
  drawPeople(
    $("#roster"),
    rowsOf(({ team }) => !teams.includes(team)),
  );
  drawList($("#team-lists"), teams, {
    template: "team-list",
    key: (team) => team,
    draw($team, team) {
      const rows = rowsOf((player) => player.team === team);
      const name = teamName(team, teams.length);
      fill($team, { team: name, size: rows.length }).attr("data-colour", team % 8);
      drawPeople($team.find("ul").attr("aria-label", name), rows);
    },
  });
}

export function drawLoadFailures({ state }) {
  drawList($("#load-failures ul"), state.load_failures.slice(0, MOST_NAMED + 2), {
    template: "load-failure",
    draw: ($row, failure) => setText($row, say(failure)),
  });
}

export function lobby(room) {
  const $ready = $("#ready");
  $ready.on("click", async ({ detail: clicks }) => {
    // A double tap must not take back the first tap.
    if (clicks < 2) accepted(await room.send("ready", { ready: !$ready.data("ready") }));
  });

  return (view) => {
    const { state, me } = view;
    if (state.phase !== "lobby" && state.phase !== "results") return;
    const ready = Boolean(me?.ready);
    const invitation = state.phase === "results" ? t("Play again") : t("I’m ready");
    setText($ready, ready ? t("Ready! Tap to undo") : invitation).data("ready", ready);
    $ready.toggleClass("btn-success", ready).toggleClass("btn-primary", !ready);
    setText($("#ready-status"), view.chosen.lobbyStatus(view) ?? readyStatus(view));
    drawLoadFailures(view);
    drawRoster(view);
  };
}
