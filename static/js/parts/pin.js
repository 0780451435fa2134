// @ts-check
// A student's PIN: showing a new one, and asking for it from someone who came by name alone.

import { fieldError, fill, onSubmit, show } from "../dom.js";
import { say, t } from "../i18n.js";
import { tabSeat } from "../seats.js";

/** @param {boolean | undefined} signedIn undefined in a room with no class */
function advice(signedIn) {
  if (signedIn === false) {
    return t("Without it, your work counts once your teacher has confirmed that it is yours.");
  }
  return signedIn
    ? t("This browser knows you. For another device, ask your teacher if you have lost your PIN.")
    : t("This browser remembers you. On another device, join with the same name and this PIN.");
}

/** @param {Connection} room */
export function pin(room) {
  const $new = $("#new-pin");
  let name = "";

  $new.find("button").on("click", () => {
    room.identity.pin = undefined;
    tabSeat(room.code).set({ token: room.token });
    room.redraw();
    $("main :header[tabindex]:visible").first().trigger("focus");
  });
  onSubmit(
    $("#late-pin"),
    async (/** @type {{pin: string}} */ fields, /** @type {JQuery} */ $form) => {
      const reply = await room.send("join", { code: room.code, name, pin: fields.pin });
      if (!reply.ok) return fieldError($form.find("input"), say(reply));
      tabSeat(room.code).set({ token: reply.token });
      return location.reload();
    },
  );

  return (/** @type {View} */ { me, state, traits }) => {
    const { pin: digits, signed_in: signedIn } = room.identity;
    // Someone who arrives late for a race has no time for it until the end.
    const isBusy = state.phase === "playing" && !traits.isHomework;
    name = me?.name ?? name;
    fill(show($new, signedIn && digits && !isBusy), { pin: digits });
    fill($("#your-pin"), { pin: signedIn === undefined ? digits : "", advice: advice(signedIn) });
    show($("#late-pin"), signedIn === false);
  };
}
