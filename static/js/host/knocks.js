// @ts-check
// Those who want a board back by its name alone, and wait for the host to agree.

import { accepted, drawList, fill, fromTemplate, show } from "../dom.js";
import { t } from "../i18n.js";

/** @param {Connection} room */
export function knocks(room) {
  const $list = show(fromTemplate("knock-list"), false).prependTo(".column-main");
  let wanted = "";

  /** The state has only their ids, since everyone sees it. */
  async function draw() {
    const asked = wanted;
    const reply = asked ? await room.send("knocks") : { ok: true, knocks: [] };
    if (asked !== wanted) return;
    if (!reply.ok) wanted = "";
    drawList(show($list, reply.knocks?.length), reply.knocks ?? [], {
      template: "knock",
      key: ({ id }) => id,
      draw: (/** @type {JQuery} */ $row, /** @type {{name: string}} */ { name }) =>
        fill($row, { who: t("{name} wants to come back.", { name }) }),
    });
  }

  $list.on(
    "click",
    "button",
    async (/** @type {{currentTarget: HTMLElement}} */ { currentTarget: button }) => {
      const id = $(button).closest("[data-key]").attr("data-key");
      accepted(await room.send("admit", { id, allow: button.dataset.allow === "true" }));
    },
  );

  return (/** @type {View} */ { isHost, state }) => {
    const waiting = isHost ? state.knocks.join() : "";
    if (waiting === wanted) return;
    wanted = waiting;
    draw();
  };
}
