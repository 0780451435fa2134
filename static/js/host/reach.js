// @ts-check
// When the code has been on the projector for a minute and no device has come since,
// says what to try. One that came earlier may have been on another network.

import { api } from "../api.js";
import { show } from "../dom.js";

const ASK_EVERY_MS = 5000;
const PATIENCE_MS = 60000;
// Neither the projector nor a device is noticed at once.
const MARGIN_MS = 15000;

/** @param {Connection} room */
export function reach(room) {
  const $help = $("#nobody-came").insertAfter("#lobby");
  let projectedAt = Infinity;
  let hasAnyoneCome = false; // since then, even if they have all gone again

  setInterval(async () => {
    const { phase, class_room: classRoom } = room.state ?? {};
    const isWaiting = classRoom && (phase === "lobby" || $(".invite:visible").length > 0);
    const reply = isWaiting && (await api(`rooms/${room.code}/reach`, { token: room.token }));
    if (reply?.is_projected) projectedAt = Math.min(projectedAt, Date.now());
    else if (reply?.ok) [projectedAt, hasAnyoneCome] = [Infinity, false];
    const projectedMs = Date.now() - projectedAt;
    hasAnyoneCome ||= (reply?.unreached_ms ?? Infinity) <= projectedMs + MARGIN_MS;
    show($help, Boolean(reply?.ok) && projectedMs >= PATIENCE_MS && !hasAnyoneCome);
    for (const step of $help.find("[data-system]"))
      step.hidden = step.dataset.system !== reply?.system;
  }, ASK_EVERY_MS);
}
