// @ts-check

import { fill, show } from "../dom.js";
import { t } from "../i18n.js";

export const instruction = () => t("How sure are you?");
export const isTyped = () => true;

/** @type {import("./kinds.js").Kind["bind"]} */
export const bind = ($own, play) => {
  $own.on("click", "[data-stake]", (/** @type {any} */ { currentTarget: { dataset } }) => {
    // Typing needs no stake, and they may yet change their mind.
    if (dataset.stake === "type") $("#answer").trigger("focus");
    else play("stake", { kind: dataset.stake });
  });
};

/** @type {import("./kinds.js").Kind["draw"]} */
export const draw = ($own, { match }) => {
  for (const button of $own.find("[data-stake]")) {
    const points = match.stakes[button.dataset.stake];
    fill(show($(button), points), { points });
  }
  show($own.find(".just-shown"), match.just_shown);
};
