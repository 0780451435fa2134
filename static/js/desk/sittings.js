// @ts-check
// Whose work is whose: confirming what was done under a name alone, and moving or discarding it.

import { accepted, confirmed, drawList, fill, onSubmit, setText, show, toast } from "../dom.js";
import { t, tn } from "../i18n.js";
import { deskApi } from "./key.js";
import { acceptedIn, day, details, drawOptions, modeName, onPress, openDialog } from "./parts.js";

/**
 * One seat's work in one match.
 * @typedef {object} Sitting
 * @property {string} id
 * @property {string} match
 * @property {string} mode
 * @property {string | null} title
 * @property {number} at
 * @property {string | null} student_id
 * @property {string} name
 * @property {boolean} confirmed
 * @property {boolean} contested another device used the same name in that match
 * @property {boolean} claimed it was the first to use the name, and was given the PIN
 * @property {number} attempts
 * @property {number} knew
 */

/** @type {Intl.DateTimeFormatOptions} */
const MOMENT = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };

/** @param {Sitting} sitting */
function matchName({ title, mode }) {
  return details(modeName(mode), title);
}

/** @param {Sitting} sitting */
function whatWasDone({ at, attempts, knew }) {
  return details(
    day(at, MOMENT),
    tn("{count} attempt", "{count} attempts", attempts),
    tn("{count} word known", "{count} words known", knew),
  );
}

/** @param {Sitting} sitting */
function howKnown({ claimed, confirmed: counts }) {
  if (claimed) return t("First to use the name, and counted");
  return counts ? t("Signed in, and counted") : t("By name alone");
}

/** @param {Sitting} sitting */
function pinNote({ claimed, name }) {
  return claimed
    ? t("Whoever did it was given the PIN for {name}, which will be replaced.", { name })
    : "";
}

/**
 * @param {JQuery} $list
 * @param {Sitting[]} sittings
 * @param {(sitting: Sitting) => {title: string, details: string}} describe
 */
function drawSittings($list, sittings, describe) {
  drawList($list, sittings, {
    template: "sitting-row",
    key: ({ match, id }) => `${match} ${id}`,
    draw(/** @type {JQuery} */ $row, /** @type {Sitting} */ sitting) {
      fill($row.data("sitting", sitting), describe(sitting));
      show($row.find("[data-sitting=confirm]"), !sitting.confirmed && sitting.student_id);
    },
  });
}

/** @param {Sitting[]} sittings those that wait, and any others under the same names */
function drawWaiting(sittings) {
  const clear = sittings.filter(({ contested, confirmed: counts }) => !contested && !counts);
  /** @type {Map<string, Sitting[]>} */
  const rivals = new Map();
  for (const sitting of sittings.filter(({ contested }) => contested)) {
    const key = `${sitting.match} ${sitting.student_id}`;
    rivals.set(key, [...(rivals.get(key) ?? []), sitting]);
  }
  show($("#to-confirm"), sittings.length > 0);
  const count = clear.filter(({ student_id }) => student_id).length;
  const all = tn("Confirm {count} name", "Confirm {count} names", count);
  setText(show($("#confirm-all"), count > 0), all);
  drawSittings($("#waiting"), clear, (sitting) => ({
    title: sitting.name,
    details: details(matchName(sitting), whatWasDone(sitting)),
  }));
  drawList($("#contested"), [...rivals], {
    template: "rivals",
    key: ([key]) => key,
    draw(/** @type {JQuery} */ $row, /** @type {[string, Sitting[]]} */ [, both]) {
      const title = t("{name}, from more than one device", both[0]);
      fill($row, { who: title, match: matchName(both[0]) });
      drawSittings($row.find("ul"), both, (each) => ({
        title: howKnown(each),
        details: whatWasDone(each),
      }));
    },
  });
}

/**
 * @param {() => {id: string, students: {id: string, name: string}[]}} about the class on show
 * @param {() => Promise<unknown>} refresh fetches and draws the whole page again
 */
export function sittingTools(about, refresh) {
  const $move = $("#move-sitting");
  /** @type {Sitting} */
  let moving;
  let studentId = "";

  /** @param {string} id */
  async function drawWorkOf(id) {
    studentId = id;
    const reply = await deskApi(`/classes/${about().id}/sittings?student=${id}`);
    if (id !== studentId || !acceptedIn($("#edit-student"), reply)) return;
    show($("#no-work"), reply.sittings.length === 0);
    drawSittings($("#student-sittings"), reply.sittings, (sitting) => ({
      title: matchName(sitting),
      details: whatWasDone(sitting),
    }));
  }

  /**
   * @param {Sitting} sitting
   * @param {string} path
   * @param {object} options
   */
  async function decide({ match, id }, path, options) {
    const address = `/classes/${about().id}/matches/${encodeURIComponent(match)}/sittings/${id}`;
    const reply = await deskApi(address + path, options);
    await refresh();
    if ($("#edit-student").prop("open")) await drawWorkOf(studentId);
    return reply;
  }

  /** The button that was pressed has gone. */
  function keepFocus() {
    const $next = $("#edit-student[open] summary, #to-confirm:visible h2, #class-name");
    $next.last().closest("summary, [tabindex]").trigger("focus");
  }

  /** @param {Sitting} sitting */
  function askWhose(sitting) {
    moving = sitting;
    const others = about().students.filter(({ id }) => id !== sitting.student_id);
    const choices = [["", t("Choose a student")], ...others.map(({ id, name }) => [id, name])];
    drawOptions($move.find("select"), choices, "");
    const summary = details(sitting.name, matchName(sitting), whatWasDone(sitting));
    openDialog(fill($move, { about: summary, pin: pinNote(sitting) }));
  }

  /** @param {Sitting} sitting */
  function agreesToDiscard(sitting) {
    const question = t(
      "This work, done as {name}, will be deleted. This cannot be undone.",
      sitting,
    );
    return confirmed(`${question} ${pinNote(sitting)}`, t("Discard"), { deletes: true });
  }

  onPress(
    $("#to-confirm, #student-sittings"),
    "[data-sitting]",
    async (/** @type {JQuery} */ $button) => {
      const [sitting, action] = [$button.closest("li").data("sitting"), $button.data("sitting")];
      if (action === "move") return askWhose(sitting);
      if (action === "discard" && !(await agreesToDiscard(sitting))) return;
      const reply = await (action === "discard"
        ? decide(sitting, "", { method: "DELETE" })
        : decide(sitting, "/confirm", { body: {} }));
      if ($button.closest("dialog").length) acceptedIn($("#edit-student"), reply);
      else accepted(reply);
      keepFocus();
    },
  );
  onSubmit($move.find("form:not(.sheet-head)"), async (/** @type {object} */ body) => {
    if (!acceptedIn($move, await decide(moving, "/move", { body }))) return;
    $move.get(0).close();
    keepFocus();
  });
  onPress($("#to-confirm"), "#confirm-all", async () => {
    if (!accepted(await deskApi(`/classes/${about().id}/sittings/confirm`, { body: {} }))) return;
    await refresh();
    toast(t("Their work now counts, and their browsers are signed in."), "good");
    keepFocus();
  });

  return {
    drawWorkOf,
    /** @param {string} classId */
    async fetchWaiting(classId) {
      const reply = await deskApi(`/classes/${classId}/sittings?waiting=1`);
      return () => drawWaiting(reply.sittings ?? []);
    },
  };
}
