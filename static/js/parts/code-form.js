// "Got a room code?" The code is checked first, so that a slip is mended on the spot.

import { api, keyQuery, roomUrl } from "../api.js";
import { fieldError, onSubmit } from "../dom.js";
import { say, t } from "../i18n.js";

/** The code in whatever was typed or pasted, which may be a whole join link. */
function codeIn(text) {
  const [, inLink] = text.match(/\/([a-z]{6})(?:\/screen)?\/?(?:[?#]\S*)?\s*$/i) ?? [];
  return (inLink ?? text).replace(/\s/g, "").toUpperCase();
}

export function codeForm() {
  const $code = $("#code").on("input", () => fieldError($code));
  $("#find-room button").prop("disabled", false);

  onSubmit($("#find-room"), async () => {
    const code = codeIn($code.val());
    if (!/^[A-Z]{6}$/.test(code)) return fieldError($code, t("A room code is six letters."));
    const key = $code.val().match(/[?&]k=([\w-]+)/)?.[1];
    const reply = await api(`rooms/${code}${keyQuery(key)}`);
    // A closed door still lets a returning player through, so the room's own page decides.
    if (reply.ok || reply.error === "not_allowed") location.assign(roomUrl(code, key));
    else fieldError($code, say(reply));
  });
}
