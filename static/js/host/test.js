// @ts-check
// A test as its host sees it: dictating, who has got how far, and then the marking.

import { accepted, confirmed, drawList, fill, loadStyles, show } from "../dom.js";
import { loadHostWordings, t, tn } from "../i18n.js";
import { fetchMarkup } from "../live.js";
import { marking } from "../marks/marking.js";
import { playRecording } from "../parts/media.js";
import { hush, speak, voiceFor, voicesListed } from "../parts/speech.js";
import { byName } from "../standing.js";

const EXTRA_MINUTES = 5;
const ACTION = "[data-field=action]";

/** @param {Connection} room */
function dictation(room) {
  const $panel = $("#dictation");
  const current = () => room.state.test.dictation;
  /** @type {number | null} */
  let shown = null;
  // Until the host has asked for it once, the page stays silent: they may read the words out.
  let speaks = false;

  async function sayIt() {
    const { word, sentence, audio, language: tag } = current();
    if (audio) await playRecording(audio);
    else speak([word, sentence, sentence && word], tag);
  }

  /** @param {number} number */
  async function goTo(number) {
    if (number <= room.state.test.out_of) return accepted(await room.send("go_to", { number }));
    const question = t("Everyone’s answers are handed in as they are.");
    if (await confirmed(question, t("End the test"))) accepted(await room.send("next_round"));
  }

  $("#dictation-say").on("click", () => {
    speaks = true;
    sayIt();
  });
  $("#dictation-back").on("click", () => goTo(current().number - 1));
  $("#dictation-next").on("click", (/** @type {MouseEvent} */ { detail: clicks }) => {
    if (clicks < 2) goTo(current().number + 1);
  });
  // The word is in the page only while it is asked for.
  $panel.find("details").on("toggle", () => room.redraw());
  voicesListed().then(() => room.redraw());

  return (/** @type {View} */ { state: { test } }) => {
    const { number = null, word, sentence, audio, language: tag } = test?.dictation ?? {};
    const isNew = number !== shown;
    shown = number;
    if (isNew) hush();
    if (number === null) return;
    const isOpen = $panel.find("details").prop("open");
    const writing = test.students.filter((/** @type {any} */ each) => !each.is_in && !each.gone);
    const count = writing.filter((/** @type {any} */ each) => each.has_answered).length;
    fill($panel, {
      headline: t("Word {round} of {rounds}", { round: number, rounds: test.out_of }),
      written: t("{count} of {total} have written it", { count, total: writing.length }),
      word: isOpen ? word : "",
      sentence: isOpen ? sentence : "",
      next: number < test.out_of ? t("Next word") : t("End the test"),
    });
    $panel.find("details p").attr("lang", tag);
    show($("#dictation-say"), audio || voiceFor(tag));
    $("#dictation-back").prop("disabled", number === 1);
    if (isNew && speaks) sayIt();
  };
}

/**
 * @param {any} student
 * @param {View} view
 */
function noteOn(student, { state }) {
  const { client_id: id, is_in: isIn, answered, out_of: total, ends_ms: left, gone } = student;
  if (isIn) return t("Handed in");
  const isHere = state.players.some((/** @type {any} */ p) => p.client_id === id && p.connected);
  const minutes = Math.ceil(left / 60000);
  return [
    t("{count} of {total} answered", { count: answered, total }),
    !gone && left !== null && tn("{count} minute left", "{count} minutes left", minutes),
    gone === "left" && t("has left the room"),
    !gone && !isHere && t("away"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Connection} room */
function sitters(room) {
  $("#sitters").on("click", ACTION, async (/** @type {any} */ { currentTarget, detail }) => {
    const id = $(currentTarget).closest("li").attr("data-key");
    const fields = { client_id: id, minutes: EXTRA_MINUTES };
    if (detail < 2) accepted(await room.send("extra_time", fields));
  });
  // Nothing else need happen for a minute to pass.
  setInterval(() => room.state?.test?.students?.length && room.send("state"), 30000);

  return (/** @type {View} */ view) => {
    const { test, settings, phase } = view.state;
    if (!test || phase !== "playing") return;
    const more = tn("+{count} minute", "+{count} minutes", EXTRA_MINUTES);
    // A late sitting opens before anyone has come.
    show($(".invite"), test.sitting === test.handed_in);
    fill($("#sitters"), { headline: view.mode.handedIn(test) });
    drawList($("#sitters ul"), byName(test.students), {
      template: "sitter",
      key: (/** @type {any} */ student) => student.client_id,
      draw(/** @type {JQuery} */ $row, /** @type {any} */ student) {
        const action = student.is_in ? t("Give it back") : more;
        const name = student.gone === "removed" ? t("Someone you removed") : student.name;
        fill($row, { name, note: noteOn(student, view), action });
        $row.find(".meter > *").css("--share", student.answered / student.out_of);
        const isOffered =
          !student.gone && !student.has_mark && (student.is_in || settings.minutes !== null);
        show($row.find(ACTION), isOffered).attr("aria-label", `${action}: ${student.name}`);
        const label = t("Rename or remove {name}", { name });
        show($row.find(".manage"), view.hasControls && !student.gone).attr("aria-label", label);
      },
    });
  };
}

/** @param {Connection} room */
function marks(room) {
  const take = marking($("#room-marking"), (command, fields) => room.send(command, fields));
  let drawnFor = "";

  return async (/** @type {View} */ { results, state: { test } }) => {
    const isOver = results && test;
    const moment = isOver ? JSON.stringify([test.id, test.sitting, test.released_at]) : "";
    if (moment === drawnFor) return;
    drawnFor = moment;
    if (isOver) await take(await room.send("marking"));
  };
}

export async function loadParts() {
  const [markup] = await Promise.all([
    fetchMarkup("marking"),
    loadHostWordings(),
    loadStyles("marks"),
  ]);
  $("#room-marking").html(markup);
  return [dictation, sitters, marks];
}
