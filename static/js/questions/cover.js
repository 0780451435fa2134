// @ts-check

import { show } from "../dom.js";
import { t } from "../i18n.js";
import { drawReaderChoice } from "./listen.js";

/** @param {{word: string | null}} question */
export const instruction = ({ word }) =>
  word ? t("Look carefully, then cover it.") : t("Now type it from memory.");

/** @param {{word: string | null}} question */
export const isTyped = ({ word }) => word === null;

/** @type {import("./kinds.js").Kind["bind"]} */
export const bind = ($own, play) => {
  $own.find(".cover-it").on("click", () => play("next_round"));
};

/** @type {import("./kinds.js").Kind["draw"]} */
export const draw = ($own, { match: { question, outcome } }, isNew) => {
  const $cover = show($own.find(".cover-it"), question.word && !outcome);
  show($own.find(".covered"), !question.word && !outcome);
  drawReaderChoice($own.find(".reader-choice"), Boolean(question.word));
  if (isNew) $cover[0].focus({ preventScroll: true });
};
