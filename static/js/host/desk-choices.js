// What the lobby takes from the host's desk: a list to play, and a class to keep the results for.

import { deskApi, deskKey, ensureDesk } from "../desk/key.js";
import { accepted, drawOptions, fieldError, onSubmit, show } from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { deskLists } from "./options.js";
import { modesPlayed } from "./suggested.js";
import { unitChoice } from "./units.js";

const NEW_CLASS = "+";

function useDesk(room, fields) {
  return room.post("desk", { desk: deskKey(), ...fields });
}

function offerLists(room, lists) {
  deskLists.clear();
  for (const { id, title, count } of lists) {
    const label = tn(
      "From your desk: {title} ({count} word)",
      "From your desk: {title} ({count} words)",
      count,
      { title },
    );
    deskLists.set(`desk:${id}`, { label, use: () => useDesk(room, { list_id: id }) });
  }
}

export function deskChoices(room) {
  const $class = $("#class-choice");
  let desk = { lists: [], classes: [] };
  let isChanging = false;

  async function refresh() {
    if (!room.state?.class_room) return;
    const reply = await deskApi();
    if (reply.ok) desk = reply;
    offerLists(room, desk.lists);
    for (const mode of reply.modes_played ?? []) modesPlayed.add(mode);
    room.redraw();
  }

  async function chooseClass(id) {
    isChanging = true;
    accepted(await useDesk(room, { class_id: id || null }));
    isChanging = false;
    await refresh();
  }

  async function addClass({ name }) {
    const made = await ensureDesk();
    const reply = made.ok ? await deskApi("/classes", { body: { name } }) : made;
    if (!reply.ok) return fieldError($("#class-name"), say(reply));
    $("#class-name").val("").closest("dialog")[0].close();
    await chooseClass(reply.id);
  }

  $class.on("change", () => {
    if ($class.val() !== NEW_CLASS) return chooseClass($class.val());
    $("#new-class")[0].showModal();
    room.redraw();
  });
  onSubmit($("#add-class"), addClass);
  // A list may have been kept in the editor, or the desk changed in another tab.
  $("#word-editor").on("close", refresh);
  $(window).on("focus", refresh);
  refresh();

  const drawUnits = unitChoice(room);
  return (view) => {
    const { isInstructor, state } = view;
    drawUnits(view);
    // A host link brings the controls to another device, but not the desk.
    show($("#class-field"), isInstructor && deskKey());
    if (isChanging) return;
    const classes = desk.classes.map(({ id, name }) => [id, name]);
    drawOptions($class, [["", t("No class")], ...classes, [NEW_CLASS, $class.data("new-class")]]);
    $class.val(state.class_id ?? "");
  };
}
