// The name field, with its button that suggests a friendly name, and the names of bots.

import { api } from "../api.js";
import { accepted, fieldError } from "../dom.js";
import { language, t } from "../i18n.js";

export function offerNames() {
  $(".suggest-name").on("click", async ({ currentTarget }) => {
    const reply = await api(`friendly-name?lang=${language}`);
    if (accepted(reply)) fieldError($(currentTarget).siblings("input").val(reply.name));
  });
}

/** The name in a field, or "" after asking for one. */
export function nameIn($input) {
  const name = $input.val().trim();
  fieldError($input, name ? "" : t("Type a name, or roll the die for one."));
  return name;
}

/** A bot is named in the host's language. */
export function botName(level) {
  return { easy: t("Easy bot"), medium: t("Medium bot"), hard: t("Hard bot") }[level];
}
