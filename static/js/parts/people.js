// Every list of people or teams is drawn here, from the one row in templates/macros.html.

import { drawList, fill, show } from "../dom.js";
import { playerName, t } from "../i18n.js";
import { characters } from "../phrases.js";

const COLOURS = 8;
const BOTS = {
  easy: t("computer, easy"),
  medium: t("computer, medium"),
  hard: t("computer, hard"),
};

export function colourOf(id) {
  return [...String(id)].reduce((sum, char) => sum + char.codePointAt(0), 0) % COLOURS;
}

/** What is worth saying about a player under their name, in any list. */
export function notesOn(player, { me, state }) {
  return [
    player.client_id === me?.client_id && t("you"),
    player.client_id === state.host && t("host"),
    player.bot && BOTS[player.bot],
    player.connected === false && t("away"),
  ];
}

/**
 * Each row is `{id, name}`, with any of: `notes`, `rank`, `value`, `progress`,
 * `marks` (words for the stylesheet) and `manageable` (the host may rename or remove them).
 */
export function drawPeople($list, rows) {
  show($list, rows.length > 0);
  drawList($list, rows, { template: "person-row", key: (row) => row.id, draw: drawPerson });
}

function drawPerson($row, { id, name, notes = [], marks = [], rank, value, progress, manageable }) {
  const isTeam = typeof id === "number";
  fill($row, {
    name,
    rank,
    value,
    initial: isTeam ? id : characters(name)[0]?.toUpperCase(),
    note: notes.filter(Boolean).join(" · "),
  });
  $row.attr({ "data-marks": marks.filter(Boolean).join(" "), "data-colour": colourOf(id) });
  show($row.find("progress"), progress !== undefined).val(progress ?? 0);
  show($row.find(".manage"), manageable).attr("aria-label", t("Rename or remove {name}", { name }));
}

/** The row for a player, for a list to add its own columns to. */
export function playerRow(player, view) {
  const isMe = player.client_id === view.me?.client_id;
  return {
    id: player.client_id,
    name: playerName(player.client_id, player.name),
    notes: notesOn(player, view),
    marks: [isMe && "me", player.connected === false && "away"],
    manageable: view.hasControls && !isMe,
  };
}
