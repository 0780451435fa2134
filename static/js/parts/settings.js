// The lobby's settings. The form comes from the server's one definition; this only keeps it live.

import { accepted, setText, show } from "../dom.js";
import { count } from "../phrases.js";
import { viewOf } from "../view.js";

const WIDGETS = {
  select: {
    read: ($field) => JSON.parse($field.find(":selected").attr("data-json")),
    write: ($field, value) => $field.find("select").val(String(value)),
  },
  switch: {
    read: ($field) => $field.find("input").prop("checked"),
    write: ($field, value) => $field.find("input").prop("checked", value),
  },
  number: {
    read($field) {
      if ($field.find(".none").prop("checked")) return null;
      const input = $field.find("[type=number]")[0];
      const number = input.value === "" ? ($field.data("last") ?? 20) : input.valueAsNumber;
      return Math.min(Math.max(Math.round(number), Number(input.min)), Number(input.max));
    },
    write($field, value) {
      if (value !== null) $field.data("last", value);
      $field.find("[type=number]").val(value ?? "");
      $field.find(".none").prop("checked", value === null);
    },
  },
};

/** Why this person may not change the settings, or "" if they may. */
function lockReason({ state, mayRun, isHost, isInstructor }) {
  if (!mayRun) return "The host chooses the settings.";
  if (!state.locked || isInstructor) return "";
  return `Locked, because someone was ready.${isHost ? "" : " The host can unlock them."}`;
}

function drawOwnList({ custom_words: size }) {
  const $lists = $("#setting-wordlist");
  if (!$lists.find("[value=custom]").length) {
    $lists.append($("<option>", { value: "custom", "data-json": '"custom"' }));
  }
  const $option = $lists.find("[value=custom]").prop("disabled", size === null);
  setText(show($option, size !== null), `Own list (${count(size, "word")})`);
}

export function settings(room) {
  /** Fields that an update must not overwrite: being typed in, or with a change on its way. */
  const typing = new Set();
  const unanswered = new Map();

  function draw(view) {
    if (view.match) return;
    const reason = lockReason(view);
    setText(show($("#settings-lock"), reason).find("span"), reason);
    drawOwnList(view.state);
    for (const field of $(".setting")) {
      const { setting: name, widget } = field.dataset;
      const locked = Boolean(reason) && !(name === "chat" && view.isHost);
      $(field).find(":input").prop("disabled", locked);
      if (typing.has(field) || unanswered.get(field)) continue;
      WIDGETS[widget].write($(field), view.settings[name]);
    }
  }

  async function change(field) {
    const { setting: name, widget } = field.dataset;
    typing.delete(field);
    unanswered.set(field, (unanswered.get(field) ?? 0) + 1);
    accepted(await room.send("settings", { [name]: WIDGETS[widget].read($(field)) }));
    unanswered.set(field, unanswered.get(field) - 1);
    if (room.state) draw(viewOf(room));
  }

  function step(field, by) {
    const $field = $(field);
    const wasNone = $field.find(".none").prop("checked");
    $field.find(".none").prop("checked", false);
    WIDGETS.number.write($field, WIDGETS.number.read($field) + (wasNone ? 0 : by));
    WIDGETS.number.write($field, WIDGETS.number.read($field));
    change(field);
  }

  const fieldOf = (event) => event.target.closest(".setting");
  $("#settings")
    .on("input", "[type=number]", (event) => {
      typing.add(fieldOf(event));
      $(fieldOf(event)).find(".none").prop("checked", false);
    })
    .on("focusout", "[type=number]", (event) => typing.delete(fieldOf(event)))
    .on("change", ".setting", (event) => change(fieldOf(event)))
    .on("click", "[data-step]", (event) =>
      step(fieldOf(event), $(event.currentTarget).data("step")),
    );

  return draw;
}
