// @ts-check
// Sign-in cards to print: a name, a PIN and a QR code on each.

import { drawList, fill } from "../dom.js";
import { deskApi } from "./key.js";

/** Returns a function that shows the cards of these students, or of all, and gives the reply. */
export function signInCards() {
  const $dialog = $("#sign-in-cards");
  const $cards = $dialog.find(".sign-in-cards");

  $("#print-the-cards").on("click", () => print());
  $dialog.on("close", () => {
    $("html").removeClass("prints-cards");
    $cards.empty();
  });

  /**
   * @param {{id: string, name: string}} about the class
   * @param {string[]} [ids]
   */
  return async (about, ids) => {
    const reply = await deskApi(`/classes/${about.id}/cards`, { body: { ids } });
    if (!reply.ok) return reply;
    drawList($cards, reply.cards, {
      template: "sign-in-card",
      draw(/** @type {JQuery} */ $card, /** @type {Record<string, string>} */ { name, pin, qr }) {
        fill($card, { name, pin, class: about.name }).find("img").attr("src", qr);
      },
    });
    $("html").addClass("prints-cards");
    $dialog.get(0).showModal();
    return reply;
  };
}
