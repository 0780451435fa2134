// What the desk's views share: wording, menus of choices, and presses that ask the server.

import { copyText, drawList, setText } from "../dom.js";
import { language, say, t, tn } from "../i18n.js";

/** The desk's address as other devices reach it. */
export const deskUrl = $("main").attr("data-link");

/** The browser knows the region as well, and so whether the day or the month comes first. */
const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;

/** @param {Intl.DateTimeFormatOptions} [options] */
export function day(seconds, options = { day: "numeric", month: "short" }) {
  return new Date(seconds * 1000).toLocaleDateString(locale, options);
}

export function details(...parts) {
  return parts.filter(Boolean).join(" · ");
}

const listed = (mode) => $(`#modes [data-mode="${mode}"]`);

export const modeName = (mode) => listed(mode).text();

/** What the server says of a mode: `{game, isHomework, isLesson}`. */
export const aboutMode = (mode) => listed(mode).data() ?? {};

export function listDetails({ count, unit_count: units, language: tag }) {
  return details(
    tn("{count} word", "{count} words", count),
    units > 1 && tn("{count} unit", "{count} units", units),
    tag && languageName(tag),
  );
}

function languageName(tag) {
  try {
    return new Intl.DisplayNames(language, { type: "language" }).of(tag);
  } catch {
    return tag;
  }
}

/** `choices` are `[value, label]`. The one that was chosen stays so, if it is still there. */
export function drawOptions($select, choices, chosen = $select.val()) {
  drawList($select, choices, {
    template: "report-option",
    key: ([value]) => value,
    draw: ($option, [value, label]) => setText($option.val(value), label),
  });
  $select.val(choices.some(([value]) => value === chosen) ? chosen : choices[0]?.[0]);
}

/** Handle presses on `selector` within `$holder`, one at a time: a double click makes one room. */
export function onPress($holder, selector, handle) {
  let isBusy = false;
  $holder.on("click", selector, async ({ currentTarget, detail: clicks }) => {
    if (isBusy || clicks > 1) return;
    isBusy = true;
    try {
      await handle($(currentTarget));
    } finally {
      isBusy = false;
    }
  });
}

export function openDialog($dialog) {
  tell($dialog, "");
  $dialog[0].showModal();
}

export function tell($dialog, message, kind = "good") {
  setText($dialog.find(".dialog-status"), message).attr("data-kind", kind);
}

/** As `accepted`, for a request that a dialog made. */
export function acceptedIn($dialog, reply) {
  tell($dialog, reply.ok ? "" : say(reply), "bad");
  return reply.ok;
}

export async function copyLink($dialog, link) {
  if (await copyText(link)) tell($dialog, t("The link is copied."));
  else tell($dialog, t("This browser would not copy it. Select the link, and copy it."), "bad");
}
