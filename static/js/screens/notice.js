// The screen for a page that is no longer in its room: what happened, and what to do now.

import { fill, show } from "../dom.js";
import { t } from "../i18n.js";
import { showScreen } from "../screen.js";

const ENDED = {
  title: t("This room has closed"),
  advice: t("Its host ended it, or it was left unused for too long."),
};
const NOTICES = {
  replaced: {
    title: t("Your seat is open somewhere else"),
    advice: t("It moved to another tab or device, and nothing was lost. You can close this one."),
    action: t("Continue here instead"),
  },
  kicked: {
    title: t("The host removed you"),
    advice: t("You can join again while the door is open."),
    action: t("Join again"),
  },
  bad_token: {
    title: t("Your seat is gone"),
    advice: t("The host removed it, or it was empty for too long."),
    action: t("Join again"),
  },
  signed_out: {
    title: t("Your PIN has been changed"),
    advice: t("Ask your teacher for the new one. What you have done is kept."),
    action: t("Join again"),
  },
  cleared: {
    title: t("The host sent the watchers away"),
    advice: t("The host can open the projector from their own page."),
  },
  deleted: ENDED,
  no_such_room: ENDED,
};

export function drawNotice({ title, advice, action }, act) {
  fill($("#notice"), { title, advice, action });
  show($("#notice button"), action).off("click").on("click", act);
  showScreen("notice");
}

/** Show the notice for `reason`, whose button calls `act`. Returns whether there is one. */
export function showNotice(reason, act) {
  if (reason in NOTICES) drawNotice(NOTICES[reason], act);
  return reason in NOTICES;
}
