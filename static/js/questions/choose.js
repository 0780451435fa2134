// @ts-check

import { drawList, setText } from "../dom.js";
import { t } from "../i18n.js";

/** @param {{word: string | null}} question */
export const instruction = ({ word }) => (word ? t("What does it mean?") : t("Which word is it?"));

/** @type {import("./kinds.js").Kind["bind"]} */
export const bind = ($own, play) => {
  $own.on("click", ".choice", (/** @type {any} */ { currentTarget: choice, detail: clicks }) => {
    // The second half of a double tap would land on the next question's choices.
    if (clicks < 2) play("guess", { word: choice.dataset.key });
  });
  $(document).on("keydown", (/** @type {any} */ { key, target, originalEvent }) => {
    if (!/^[1-9]$/.test(key) || originalEvent?.repeat || $(target).is("input, dialog *")) return;
    $own.find(".choice:visible")[key - 1]?.click();
  });
};

/** @type {import("./kinds.js").Kind["draw"]} */
export const draw = ($own, { match: { question, outcome, chosen, right_choice: right } }) => {
  drawList($own.find(".choices"), question.choices, {
    template: "choice",
    key: (/** @type {string} */ text) => text,
    draw(/** @type {JQuery} */ $choice, /** @type {string} */ text) {
      const state = text === right ? "right" : text === chosen ? "chosen" : null;
      $choice.attr({ "data-state": state, "aria-disabled": Boolean(outcome) });
      setText($choice.attr("aria-pressed", text === chosen).find("bdi"), text);
    },
  });
};
