// What the host can do about people: rename them, move them to a team, or remove them.

import { confirmed, drawList, fieldError, fill, onSubmit, setText, show, toast } from "../dom.js";
import { say, t } from "../i18n.js";

function manageOne(room) {
  const dialog = $("#manage")[0];
  const $name = $("#new-name");
  let target;

  async function send(command, fields) {
    const reply = await room.send(command, { client_id: target, ...fields });
    if (reply.ok) dialog.close();
    else fieldError($name, say(reply));
  }

  $("main").on("click", ".manage", ({ currentTarget }) => {
    const $row = $(currentTarget).closest(".person");
    target = $row.attr("data-key");
    const { players, settings } = room.state;
    const own = players.find(({ client_id }) => client_id === target)?.team;
    const teams = Array.from({ length: settings.teams }, (_, index) => index + 1);
    drawList(
      $("#move-to-team"),
      teams.filter((team) => team !== own),
      {
        template: "team-choice",
        key: (team) => team,
        draw: ($button, team) => $button.text(t("Move to team {team}", { team })),
      },
    );
    const name = $row.find("[data-field=name]").text();
    fieldError($name.val(name).data("was", name));
    const { class_room, class_id, report } = room.state;
    const isBot = players.some(({ client_id, bot }) => client_id === target && bot);
    show($("#discard"), !isBot && (class_id || (class_room && report)));
    show($("#rename-hint"), !isBot && class_room && report);
    dialog.showModal();
    $name.trigger("select");
  });
  onSubmit($("#rename"), ({ name }) => send("rename", { name }));
  $("#kick").on("click", () => send("kick"));
  $("#discard").on("click", async () => {
    const question = t(
      "What was done from this seat in the latest match will be deleted. This cannot be undone. Earlier matches are kept. If it was given the PIN for {name}, that PIN is replaced.",
      { name: $name.data("was") },
    );
    if (await confirmed(question, t("Remove and discard"), { deletes: true }))
      send("kick", { discard: true });
  });
  $("#move-to-team").on("click", "button", ({ currentTarget }) => {
    send("set_team", { team: Number(currentTarget.dataset.key) });
  });
}

function removeSeveral(room) {
  const dialog = $("#remove-players")[0];
  const $error = $("#remove-error");

  async function send(command, fields) {
    const reply = await room.send(command, fields);
    if (reply.ok) dialog.close();
    else setText($error, say(reply));
    return reply.ok;
  }

  $("#remove-away").on("click", () => send("kick", { away: true }));
  $("#clear-watchers").on("click", async () => {
    if (await send("clear_watchers")) toast(t("Only your own projector is watching now."), "good");
  });
  onSubmit($("#remove-ticked"), (_, $form) => {
    const ids = [...$form.find(":checked").parent()].map((row) => row.dataset.key);
    if (ids.length) return send("kick", { client_ids: ids });
    setText($error, t("Tick the players to remove."));
  });
  $("[data-opens=remove-players]").on("click", () => {
    $("#remove-ticked")[0].reset();
    $error.empty();
    drawTicks(room);
  });
  return () => dialog.open && drawTicks(room);
}

function drawTicks({ state, clientId }) {
  const others = state.players.filter(({ client_id }) => client_id !== clientId);
  drawList($("#remove-ticked .tick-list"), others, {
    template: "tick-row",
    key: ({ client_id }) => client_id,
    draw: ($row, { name, connected }) => fill($row, { name, note: connected ? "" : t("away") }),
  });
}

export function playerTools(room) {
  manageOne(room);
  return removeSeveral(room);
}
