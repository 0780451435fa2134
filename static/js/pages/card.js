// @ts-check
// /card: where the QR code of a sign-in card leads. It signs this browser in.

import { api, roomUrl } from "../api.js";
import { drawList, setText } from "../dom.js";
import { say, t } from "../i18n.js";
import { codeForm } from "../parts/code-form.js";

/** @typedef {{code: string, title: string | null}} Practice */

/** @param {Practice[]} practices */
function drawPractices(practices) {
  drawList($("#practices"), practices, {
    template: "practice-link",
    draw(/** @type {JQuery} */ $link, /** @type {Practice} */ { code, title }) {
      setText($link, title ? t("Practise {title}", { title }) : t("Practise"));
      $link.attr("href", roomUrl(code));
    },
  });
}

async function signIn() {
  const card = location.hash.slice(1);
  if (!card) return setText($("#outcome"), t("Scan the code on your card to sign in."));
  const reply = await api("sign-in", { body: { card } });
  if (!reply.ok) return setText($("#outcome"), say(reply));
  // The next child to use this tab should not find the card in its address.
  history.replaceState(null, "", location.pathname + location.search);
  setText($("#greeting"), t("Hello, {name}!", reply)).trigger("focus");
  setText($("#outcome"), t("This browser now knows you in {class_name}.", reply));
  return drawPractices(reply.practices);
}

codeForm();
$(window).on("hashchange", signIn);
$("html").addClass("is-live");
signIn();
