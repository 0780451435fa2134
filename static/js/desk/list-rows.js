// The desk's lists, and all that can be done with one.

import { root } from "../api.js";
import { accepted, drawList, fill, setText, show, toast } from "../dom.js";
import { say, t } from "../i18n.js";
import { NEW, unsaved } from "../words/unsaved.js";
import { deskApi, ensureDesk } from "./key.js";
import { listMenu } from "./list-menu.js";
import { deleteList, getList } from "./lists.js";
import { day, details, drawOptions, listDetails, onPress } from "./parts.js";
import { classChoices, giveTest, play, playOnThisScreen, practiceDialog } from "./rooms.js";
import { shareDialog } from "./sharing.js";

const MOST_WITHOUT_SEARCH = 8;

function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function drawRow($row, list) {
  const { title, undo } = list;
  const about = details(
    listDetails(list),
    day(list.updated_at),
    list.share && t("Shared"),
    unsaved.has(list.id) && t("Changes not saved"),
  );
  fill($row.toggleClass("is-deleted", Boolean(undo)), {
    title,
    details: undo ? t("Deleted") : about,
  });
  show($row.find(".if-kept"), !undo);
  show($row.find(".if-deleted"), undo);
  $row.find("b").attr("id", `list-${list.id}`);
  $row.find(".btn-sm").attr("aria-describedby", `list-${list.id}`);
  const more = t("More for {title}", { title });
  $row.find("[data-action=more]").attr({ "aria-label": more, title: more });
}

function focusOn({ id }, action) {
  $(`#list-rows [data-key="${id}"] [data-action=${action}]`).trigger("focus");
}

export function listRows(refresh) {
  const [setPractice, share] = [practiceDialog(), shareDialog(refresh)];
  /** By id. A deleted list keeps its row, with an Undo, for as long as the page is open. */
  const deleted = new Map();
  let desk;
  let rows = [];
  let chosenClass = null; // until one is chosen, the class that was used last

  async function edit(list, afterwards) {
    const editor = await import("../words/editor.js").catch(() => null);
    if (!editor)
      return toast(t("The word list editor did not load. Reload the page, and try again."));
    async function onKept(kept) {
      await afterwards?.(kept);
      await refresh();
      focusOn(kept, "play");
    }
    await editor.openWordEditor({ list, onKept, onClosed: drawRows });
  }

  const actions = {
    play: (list) => play(list, $("#chosen-class").val(), { modes_played: [], ...desk }),
    practise: (list) => setPractice(list, desk.classes, $("#chosen-class").val()),
    test: (list) => giveTest(list, $("#chosen-class").val()),
    screen: playOnThisScreen,
    share,
    async edit({ id }) {
      const list = await getList(id);
      await (accepted(list) ? edit(list) : refresh());
    },
    print({ id, units }) {
      const chosen = units.map((title) => ["unit", title]);
      location.assign(`${root}/desk/print#${new URLSearchParams([["list", id], ...chosen])}`);
    },
    async copy({ id, title }) {
      const body = { title: [...t("Copy of {title}", { title })].slice(0, 100).join("") };
      const copy = await deskApi(`/lists/${id}/copy`, { body });
      await refresh();
      if (accepted(copy)) focusOn(copy, "more");
    },
    async delete(list) {
      const reply = await deleteList(list.id);
      if (accepted(reply)) deleted.set(list.id, { ...list, undo: reply.undo });
      await refresh();
      focusOn(list, "undo");
    },
    async undo(list) {
      if (accepted(await list.undo())) deleted.delete(list.id);
      await refresh();
      focusOn(list, "more");
    },
  };
  const openMenu = listMenu(actions);

  function drawClassChoice() {
    const { classes, lists } = desk;
    drawOptions($("#chosen-class"), classChoices(classes), chosenClass);
    show($("#play-with"), lists.length > 0 && classes.length > 0);
    show($("#results-not-kept"), lists.length > 0 && !$("#chosen-class").val());
  }

  function drawRows() {
    const kept = desk.lists.filter(({ id }) => !deleted.has(id));
    rows = [...kept, ...deleted.values()].sort((one, other) => other.updated_at - one.updated_at);
    const $search = show($("#find-list"), rows.length > MOST_WITHOUT_SEARCH);
    show($("#unsaved-list"), unsaved.has(NEW));
    show($(".list-tools"), rows.length > 0);
    const wanted = rows.length > MOST_WITHOUT_SEARCH ? plain($search.val().trim()) : "";
    const found = rows.filter(({ title }) => plain(title).includes(wanted));
    drawList($("#list-rows"), found, { template: "list-row", key: ({ id }) => id, draw: drawRow });
    const why = rows.length ? t("No list has that in its title.") : t("Your lists will be here.");
    setText($("#no-lists"), found.length ? "" : why);
  }

  onPress($("#list-rows"), "[data-action]", ($button) => {
    const list = rows.find(({ id }) => id === $button.closest("li").attr("data-key"));
    const action = $button.attr("data-action");
    const asksFirst = action === "more" || (action === "play" && list.unit_count > 1);
    return asksFirst ? openMenu(list) : actions[action](list);
  });
  onPress($("#stranded-lists"), "button", ($button) => {
    const list = desk.stranded[$button.closest("li").index()];
    return edit({ title: list.title, words: list.words }, async (kept) => {
      // The editor may have saved another draft, which it was still holding.
      if ((await getList(kept.id)).title !== list.title) return;
      list.remove();
      desk.stranded.splice(desk.stranded.indexOf(list), 1);
    });
  });
  onPress($("#courses"), "button", async ($button) => {
    const [made, body] = [await ensureDesk(), { title: $button.text() }];
    const copy = made.ok ? await deskApi(`/courses/${$button.data("course")}`, { body }) : made;
    if (copy.error === "cancelled" || !accepted(copy)) return;
    await refresh();
    focusOn(copy, "play");
  });
  onPress($("main"), "[data-new-list]", () => edit());
  $("#find-list").on("input", drawRows);
  $("#chosen-class").on("change", ({ target }) => {
    chosenClass = target.value;
    drawClassChoice();
  });

  return (latest) => {
    desk = latest;
    drawClassChoice();
    drawRows();
    drawList($("#stranded-lists"), desk.stranded, {
      template: "stranded-row",
      draw: ($row, { title, refusal }) => fill($row, { title, reason: say(refusal) }),
    });
  };
}
