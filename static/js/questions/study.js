// @ts-check

import { t } from "../i18n.js";
import { playRecording } from "../parts/media.js";
import { soundIsOn } from "../sounds.js";

export const instruction = () => t("A word to learn.");

/** @type {import("./kinds.js").Kind["bind"]} */
export const bind = ($own, play) => {
  $own.find(".go-on").on("click", () => play("next_round"));
  $own.find(".known-already").on("click", () => play("skip"));
};

/** @type {import("./kinds.js").Kind["draw"]} */
export const draw = ($own, { match }, isNew) => {
  if (!isNew) return;
  if (match.question.audio && soundIsOn()) playRecording(match.question.audio);
  $own.find(".go-on")[0].focus({ preventScroll: true });
};
