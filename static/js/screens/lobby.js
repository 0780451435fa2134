// Who is here, and the ready check. Both stay on show with the results, for the next match.

import { accepted, drawList, setText } from "../dom.js";
import { drawPeople, playerRow } from "../parts/people.js";
import { count } from "../phrases.js";

const MOST_NAMED = 3;

function tooFew({ state, humans, settings, isHost }) {
  if (humans.length === 0) return "Waiting for players to join.";
  const bot = isHost ? "add the computer" : "ask the host to add the computer";
  if (settings.teams === 1) return `The class needs an opponent: make two teams, or ${bot}.`;
  return `This game needs ${count(state.sides_needed, "more player")}. Invite a friend, or ${bot}.`;
}

function readyStatus(view) {
  const { state, humans, me, isInstructor } = view;
  if (state.sides_needed > 0) return tooFew(view);
  const late = humans.filter((player) => !player.ready);
  const tally = `${humans.length - late.length} of ${humans.length} ready.`;
  if (isInstructor)
    return late.length ? `${tally} You need not wait for the rest.` : "Everyone is ready.";
  if (state.class_room) return `${tally} The host starts the match.`;
  if (!me?.ready) {
    return humans.length > 1 ? `${tally} It starts when all are.` : "Ready when you are.";
  }
  if (late.length === 0 || late.length > MOST_NAMED) return tally;
  return `Waiting for ${new Intl.ListFormat("en-GB").format(late.map(({ name }) => name))}.`;
}

function rosterRow(player, view) {
  const row = playerRow(player, view);
  row.marks.push(player.ready && "ready");
  return { ...row, value: player.ready ? "Ready" : "" };
}

export function drawLoadFailures({ state }) {
  drawList($("#load-failures ul"), state.load_failures.slice(0, MOST_NAMED + 2), {
    template: "load-failure",
    draw: ($row, { message }) => setText($row, message),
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
    const invitation = state.phase === "results" ? "Play again" : "I’m ready";
    setText($ready, ready ? "Ready! Tap to undo" : invitation).data("ready", ready);
    $ready.toggleClass("btn-success", ready).toggleClass("btn-primary", !ready);
    setText($("#ready-status"), readyStatus(view));
    drawLoadFailures(view);
    drawPeople(
      $("#roster"),
      state.players.map((player) => rosterRow(player, view)),
    );
  };
}
