// "Got a room code?" The code is checked first, so that a slip is mended on the spot.

import { api, roomUrl } from "../api.js";
import { fieldError, onSubmit } from "../dom.js";

/** The code in whatever was typed or pasted, which may be a whole join link. */
function codeIn(text) {
  const [, inLink] = text.match(/\/([a-z]{6})(?:\/screen)?\/?\s*$/i) ?? [];
  return (inLink ?? text).replace(/\s/g, "").toUpperCase();
}

export function codeForm() {
  const $code = $("#code").on("input", () => fieldError($code));

  onSubmit($("#find-room"), async () => {
    const code = codeIn($code.val());
    if (!/^[A-Z]{6}$/.test(code)) return fieldError($code, "A room code is six letters.");
    const reply = await api(`rooms/${code}`);
    // A closed door still lets a returning player through, so the room's own page decides.
    if (reply.ok || reply.error === "not_allowed") location.assign(roomUrl(code));
    else fieldError($code, reply.message);
  });
}
