// What the class did not know, to lead the host's results. It names no student and shows nothing
// that one typed, so it is safe on a projector.

import { fill, fromTemplate, loadStyles, show } from "../dom.js";
import { t, tn } from "../i18n.js";
import { drawWordBars, labelled } from "./bars.js";
import { drawReplay, fetchReport } from "./dialog.js";
import { figuresOf, percent, RESULTS } from "./figures.js";

const MOST_WORDS = 5;

function headingOf({ solving, hardWords, total }) {
  if (hardWords.length) {
    return solving ? t("What the class found hard to solve") : t("What the class did not know");
  }
  if (total.share === 1) {
    return solving ? t("The class solved every word") : t("The class knew every word");
  }
  return solving ? t("Most of the class solved each word") : t("Most of the class knew each word");
}

/** Resolves to whether the report could be fetched. */
export async function drawLead($holder, room) {
  const [reply] = await Promise.all([fetchReport(room), loadStyles("report")]);
  const figures = reply.ok && figuresOf(reply, "first");
  const $lead = fromTemplate("report-lead");
  drawReplay($lead.find("[data-replay]"), room.state);
  // Among friends there is no class to speak of, and the buttons are enough.
  const hasFigures = figures && figures.total.tried > 0 && room.state.class_room;
  show($lead.find(".lead-figures"), hasFigures);
  fill($lead, { heading: hasFigures ? headingOf(figures) : t("For next time") });
  if (hasFigures) {
    const words = [...figures.hardWords];
    const more = words.splice(MOST_WORDS).length;
    fill($lead, {
      overall: labelled(figures.labels.share, percent(figures.total.share)),
      more: more ? tn("and {count} more word", "and {count} more words", more) : "",
    });
    drawWordBars($lead.find("ol"), words, figures, { withSpellings: false });
    for (const result of RESULTS) fill($lead, { [result]: figures.labels[result] });
  }
  $holder.empty().append($lead);
  return reply.ok;
}
