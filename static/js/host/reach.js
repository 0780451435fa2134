// @ts-check
// When the code has been on the projector for a minute and no device has come, says what to try.

import { api } from "../api.js";
import { show } from "../dom.js";

const ASK_EVERY_MS = 5000;
const PATIENCE_MS = 60000;

/** @param {Connection} room */
export function reach(room) {
  const $help = $("#nobody-came").insertAfter("#lobby");
  let projectedAt = Infinity;

  const timer = setInterval(async () => {
    const { phase, class_room: classRoom } = room.state ?? {};
    const isWaiting = classRoom && (phase === "lobby" || $(".invite:visible").length > 0);
    const reply = isWaiting && (await api(`rooms/${room.code}/reach`, { token: room.token }));
    if (reply?.was_reached) clearInterval(timer);
    if (reply?.is_projected) projectedAt = Math.min(projectedAt, Date.now());
    show($help, reply?.was_reached === false && Date.now() - projectedAt >= PATIENCE_MS);
    for (const step of $help.find("[data-system]"))
      step.hidden = step.dataset.system !== reply?.system;
  }, ASK_EVERY_MS);
}
