// @ts-check
// The lobby's choice of units, for a kept or bundled list that has some.

import { api } from "../api.js";
import { accepted, loadStyles } from "../dom.js";
import { UnitPicker } from "../parts/unit-picker.js";

/** @param {Connection} room */
export function unitChoice(room) {
  /** @type {import("../parts/unit-picker.js").Unit[]} */
  let units = [];
  let askedAbout = "";
  let unanswered = 0;

  const picker = new UnitPicker($("#lobby-units"), async (titles) => {
    unanswered++;
    accepted(await room.post("words", { units: titles }));
    unanswered--;
    room.redraw();
  });

  /** @param {string} list */
  async function fetchUnits(list) {
    askedAbout = list;
    const reply = await api(`rooms/${room.code}/units`, { token: room.token });
    if (reply.units?.length) await loadStyles("units");
    if (askedAbout !== list) return;
    units = reply.units ?? [];
    room.redraw();
  }

  $("#word-editor").on("close", () => fetchUnits(askedAbout));

  return (/** @type {View} */ { state, settings, isHost }) => {
    if (state.phase === "playing" || unanswered) return;
    const list = JSON.stringify([settings.wordlist, state.list_id, state.custom_words]);
    if (isHost && list !== askedAbout) fetchUnits(list);
    picker.draw(isHost && settings.game === listGame() ? units : [], state.units);
  };
}

/** Only the game that has a word list has units. */
const listGame = () => $("[data-setting=wordlist]").attr("data-game");
