// @ts-check
// Tells the host how many words cannot be asked in the way that they have chosen.

import { setText, show } from "../dom.js";
import { t, tn } from "../i18n.js";

/** @param {Record<string, number>} asked */
function wording({ dictated, ...asked }) {
  if (dictated) return t("This will be a dictation: the words are spoken from your page.");
  /** @type {Record<string, string>} */
  const names = {
    type: t("Type the word"),
    gap: t("Fill the gap"),
    listen: t("Listen and type"),
    cover: t("Look, cover, write"),
    hangman: t("Hangman"),
  };
  const sentences = Object.entries(asked).map(([kind, count]) =>
    tn(
      "{count} word lacks what that needs, and will be asked by “{kind}”.",
      "{count} words lack what that needs, and will be asked by “{kind}”.",
      count,
      { kind: names[kind] },
    ),
  );
  return sentences.join(" ");
}

/** @param {Connection} room */
export function fallbacks(room) {
  const $note = $("<p>", { id: "fallbacks", class: "hint", role: "status", hidden: true });
  $("[data-setting=ask]").append($note);
  let askedAbout = "";

  async function ask(/** @type {string} */ about) {
    askedAbout = about;
    const { asked = {} } = await room.send("fallbacks");
    if (askedAbout === about) setText(show($note, wording(asked)), wording(asked));
  }

  room.on("payloads", (/** @type {{type: string}[]} */ payloads) => {
    if (!payloads.some(({ type }) => type === "settings")) return;
    askedAbout = ""; // an edited list may have the same size and title
    room.redraw();
  });

  return (/** @type {View} */ { state, settings }) => {
    const about = JSON.stringify(settings);
    const isChoosing = state.phase === "lobby" || state.phase === "results";
    if (isChoosing && about !== askedAbout && !$note.parent().prop("hidden")) ask(about);
  };
}
