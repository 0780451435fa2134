// The few ways in which pages change their markup. Text only ever goes in as text.

import { say } from "./i18n.js";

const TOAST_MS = 5000;
let toastTimer;

$(document).on("click", "[data-opens]", ({ currentTarget }) => {
  document.getElementById(currentTarget.dataset.opens).showModal();
});

export function setText($element, value) {
  const text = String(value ?? "");
  // Rewriting the same text would lose a selection, and make a screen reader repeat it.
  return $element.each((_, element) => {
    if (element.textContent !== text) $(element).text(text);
  });
}

export function show($element, shown) {
  return $element.prop("hidden", !shown);
}

/** Write each value into the `data-field` of its name. */
export function fill($element, values) {
  for (const [name, value] of Object.entries(values)) {
    setText($element.find(`[data-field="${name}"]`), value);
  }
  return $element;
}

export function fromTemplate(id) {
  return $(document.importNode(document.getElementById(id).content.firstElementChild, true));
}

/**
 * Make `$list` hold one row for each item. Rows are matched by key and changed in place,
 * so that focus, scrolling and animations survive an update.
 */
export function drawList($list, items, { template, key = (_, index) => index, draw }) {
  const keys = items.map((item, index) => String(key(item, index)));
  const wanted = new Set(keys);
  const rows = new Map();
  for (const row of $list.children("[data-key]")) {
    if (wanted.has(row.dataset.key)) rows.set(row.dataset.key, row);
    else $(row).remove();
  }
  const list = $list[0];
  let next = list.firstElementChild;
  items.forEach((item, index) => {
    const row = rows.get(keys[index]) ?? fromTemplate(template).attr("data-key", keys[index])[0];
    draw($(row), item, index);
    if (row === next) next = row.nextElementSibling;
    else list.insertBefore(row, next);
  });
}

/** Make a `<select>` hold these `[value, label]` pairs. Safari would show a hidden option. */
export function drawOptions($select, options) {
  $select.children(":not([data-key])").remove();
  drawList($select, options, {
    template: "option",
    key: ([value]) => value,
    draw: ($option, [value, label]) => setText($option.attr("value", value), label),
  });
}

export function appendToLog($log, rows, limit) {
  $log.append(rows).children().slice(0, -limit).remove();
}

export function toast(message, kind = "bad") {
  clearTimeout(toastTimer);
  $("#toast").attr("data-kind", kind).text(message);
  toastTimer = setTimeout(clearToast, TOAST_MS);
}

export function clearToast() {
  $("#toast").empty();
}

/** Say why a reply is a refusal, if it is one. Returns whether the command was accepted. */
export function accepted(reply) {
  if (reply.ok) clearToast();
  else toast(say(reply));
  return reply.ok;
}

/** Resolves to whether the person agreed. If it `deletes` their data, it says what a copy keeps. */
export function confirmed(question, action, { deletes = false } = {}) {
  const dialog = $("#confirm")[0];
  $("#confirm-question").text(question);
  show($("#old-copy"), deletes);
  $("#confirm-yes").text(action);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    $(dialog).one("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** Resolves to whether it worked. Over plain HTTP, browsers offer only the old way to copy. */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement;
    // Nothing outside an open dialog can be selected.
    const holder = $("dialog[open]").get(-1) ?? "main";
    const $box = $("<textarea>", { class: "visually-hidden" }).val(text).appendTo(holder);
    $box[0].select();
    const copied = document.execCommand("copy");
    $box.remove();
    focused.focus();
    return copied;
  }
}

/** Fetch a stylesheet that only some people need. Resolves when it applies, or has failed. */
export function loadStyles(name) {
  const { href } = new URL(`../css/${name}.css`, import.meta.url);
  if ($(`link[href="${href}"]`).length) return Promise.resolve();
  return new Promise((resolve) => {
    $("<link>", { rel: "stylesheet", href }).on("load error", resolve).appendTo("head");
  });
}

/** Put a message under a field, or clear it. */
export function fieldError($input, message = "") {
  $input.attr("aria-invalid", Boolean(message)).toggleClass("is-invalid", Boolean(message));
  $(`#${$input.attr("aria-describedby")}`).text(message);
  if (message) $input.trigger("focus");
}

/** Handle a form in script. A second submit is ignored while the first is under way. */
export function onSubmit($forms, handle) {
  $forms.on("submit", async (event) => {
    event.preventDefault();
    const form = event.currentTarget;
    if (form.dataset.busy) return;
    form.dataset.busy = "true";
    try {
      await handle(Object.fromEntries(new FormData(form)), $(form));
    } finally {
      delete form.dataset.busy;
    }
  });
}
