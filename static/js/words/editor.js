// The dialog in which a paste or a file becomes a word list, for a room or for the desk.

import { api } from "../api.js";
import { deleteList, getList, newListId, saveList } from "../desk/lists.js";
import { show, toast } from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { BLANK, entriesOf, languageOf, opening, settled } from "./draft.js";
import { download, drawKeptLists, drawRoomList, drawUnsaved } from "./shelf.js";
import { NEW, rememberUnsaved, unsaved } from "./unsaved.js";
import { uploadsDone } from "./uploads.js";
import { complain, tell, Workbench } from "./workbench.js";

/** The slot of a room's own list, when that is on no desk. */
const ROOM = "(room)";

let editor;

/**
 * In a room, give `room` and `useWords(words, {title, language, accents, articles, list_id})`.
 * On the desk, give `onKept(reply)`, and a `list` unless it is to be a new one.
 */
export function openWordEditor(page) {
  editor ??= new Editor();
  return editor.open(page);
}

/** What would be lost with a draft. Two with the same contents are the same list. */
const contents = (draft) =>
  JSON.stringify([draft.title.trim(), languageOf(draft), draft.marking, entriesOf(draft)]);
const isEmpty = (draft) => !draft.text.trim() && entriesOf(draft).length === 0;

function keptDraft({ id, revision, title, language, accents, articles, words }) {
  const kept = id ? { id, title, words, language, accents, articles, revision } : null;
  return opening({ words, title, language, marking: { accents, articles }, kept });
}

class Editor {
  #dialog = document.getElementById("word-editor");
  #bench = new Workbench();
  #page;
  #isBusy = false;
  /** Which list is being edited. Each has its own unsaved work, and Undo never leaves it. */
  #slot = NEW;
  /** The contents that were last opened, used or kept. */
  #safe = null;
  /** By id, what this tab last saved. A draft that Undo brings back may know only an older one. */
  #saved = new Map();
  /** The id that the next new list will have. If a reply is lost, saving again finds it there. */
  #nextId = newListId();
  /** The kept list that the room has whole or by units, and so follows when it is saved. */
  #roomListId = null;

  constructor() {
    const on = (selector, action) => {
      $(this.#dialog).on("click", selector, (event) => this.#oneAtATime(event, action));
    };
    const idOf = (target) => target.closest("[data-key]").dataset.key;
    on("#words-use", () => this.#use());
    on("#words-save", () => this.#keep());
    on("#words-download", () => this.#download());
    on("#words-room button", () => this.#openRoomList());
    on("#words-unsaved .open", (target) => this.#resume(idOf(target)));
    on("#words-kept .open", (target) => this.#openKept(idOf(target)));
    on("#words-kept .delete", (target) => this.#delete(idOf(target)));
    on("#words-copy", () => this.#keep({ asCopy: true }));
    on("#words-replace", () => this.#replaceTheirs());
    on("#words-theirs", () => this.#openTheirs());
    $("#words-keep").on("submit", (event) => this.#oneAtATime(event, () => this.#keep()));
    $(this.#dialog).on("close", () => {
      this.#remember();
      this.#page.onClosed?.();
    });
    for (const leaving of ["pagehide", "visibilitychange"]) {
      addEventListener(leaving, () => this.#remember());
    }
  }

  get #isUnsaved() {
    const { draft } = this.#bench;
    const hasUnreadText =
      Boolean(draft.text.trim()) && (draft.readFrom?.body !== draft.text || !draft.reading.ok);
    return hasUnreadText || (!isEmpty(draft) && contents(draft) !== this.#safe);
  }

  async open(page) {
    const { useWords, room, list } = page;
    await uploadsDone();
    this.#page = page;
    this.#bench.alwaysAdds = !useWords;
    show($("#words-use, #words-keep-button, #words-found"), useWords);
    show($("#words-save"), !useWords);
    tell("");
    if (useWords) this.#openInRoom(room.state);
    else
      this.#switchTo(list ? (list.id ?? `(${list.title})`) : NEW, list ? keptDraft(list) : BLANK);
    this.#dialog.showModal();
  }

  #openInRoom(state) {
    drawRoomList(state);
    drawKeptLists();
    this.#roomListId = null;
    const { draft } = this.#bench;
    if (this.#isUnsaved || (!isEmpty(draft) && !draft.kept && !state.list_id)) return;
    if (unsaved.size) return this.#resume([...unsaved.keys()].at(-1));
    this.#switchTo(NEW, BLANK);
    if (state.custom_words) this.#openRoomList({ quietly: true });
  }

  async #oneAtATime(event, action) {
    event.preventDefault();
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      await uploadsDone();
      await action(event.target);
    } finally {
      this.#isBusy = false;
    }
  }

  #remember() {
    const { draft } = this.#bench;
    if (draft === BLANK && this.#safe === null) return; // Nothing has been opened yet.
    const whole = draft.file ? settled(draft) : draft;
    rememberUnsaved(this.#slot, this.#isUnsaved ? { ...whole, nextId: this.#nextId } : null);
  }

  /** Open a list as it was saved, and lay over it whatever was left unsaved of it. */
  #switchTo(slot, saved) {
    const isSame = slot === this.#slot && this.#isUnsaved;
    const left = isSame ? this.#bench.draft : unsaved.get(slot);
    this.#remember();
    [this.#slot, this.#safe] = [slot, contents(saved)];
    if (!left) this.#saved.delete(slot);
    this.#nextId = (isSame ? this.#nextId : left?.nextId) ?? newListId();
    if (!isSame) this.#bench.startAfresh(saved);
    const status = t("Your changes are still here. They are not saved yet.");
    if (left && !isSame) this.#bench.change({ ...BLANK, ...left }, status);
    else if (left) tell(status);
    this.#bench.read();
    drawUnsaved(slot);
    return Boolean(left);
  }

  #resume(slot) {
    const { kept } = unsaved.get(slot);
    this.#switchTo(slot, kept ? keptDraft(kept) : BLANK);
  }

  #show(slot, saved, { quietly = false } = {}) {
    const title = saved.title || t("Own list");
    if (!this.#switchTo(slot, saved) && !quietly) tell(t("Opened “{title}”.", { title }));
  }

  /** A kept list is opened from the desk, with all its units. */
  async #openRoomList({ quietly = false } = {}) {
    const { code, token } = this.#page.room;
    const reply = await api(`rooms/${code}/words`, { token });
    const kept = reply.list_id && (await getList(reply.list_id));
    if (quietly && !isEmpty(this.#bench.draft)) return; // They have pasted meanwhile.
    if (!reply.ok) return complain(say(reply));
    this.#roomListId = kept?.id ?? null;
    const language = reply.language === "auto" ? null : reply.language;
    this.#show(kept?.id ?? ROOM, keptDraft(kept?.ok ? kept : { ...reply, language }), { quietly });
  }

  async #openKept(id) {
    const reply = await getList(id);
    if (reply.ok) return this.#show(id, keptDraft(reply));
    complain(say(reply));
    drawKeptLists();
  }

  async #openTheirs() {
    const reply = await getList(this.#bench.draft.kept.id);
    if (!reply.ok) return complain(say(reply));
    this.#saved.delete(reply.id);
    this.#bench.change(keptDraft(reply), t("Undo brings back what you were working on."));
    this.#safe = contents(this.#bench.draft);
  }

  async #delete(id) {
    const reply = await deleteList(id);
    await drawKeptLists();
    if (!reply.ok) return complain(say(reply));
    this.#bench.offerUndo(() => reply.undo().finally(drawKeptLists));
    tell(t("Deleted the list “{title}”.", { title: reply.list.title }));
    $("#words-undo").trigger("focus");
  }

  async #download() {
    const words = await this.#bench.checkedWords();
    if (words) download(this.#bench.draft.title.trim() || t("My words"), words);
  }

  /** A kept list is saved and then played, so that a class's progress on it stays in one piece. */
  async #use() {
    if (!(await this.#bench.checkedWords())) return;
    const { kept, title } = this.#bench.draft;
    const isKept = kept?.title === title.trim();
    if (isKept && this.#isUnsaved && !(await this.#keep())) return;
    const reply = await this.#giveToRoom(isKept ? this.#bench.draft.kept.id : null);
    if (!reply.ok) return this.#bench.showRefusal(reply);
    this.#safe = contents(this.#bench.draft);
    this.#dialog.close();
    const count = entriesOf(this.#bench.draft).length;
    const given = tn(
      "The room now has your {count} word.",
      "The room now has your {count} words.",
      count,
    );
    toast(isKept ? t("The room has “{title}”, as it is on your desk.", { title }) : given, "good");
  }

  async #giveToRoom(listId) {
    const { useWords, room } = this.#page;
    const { draft } = this.#bench;
    const { state } = room;
    if (listId && state.class_room) {
      const hasIt = state.list_id === listId && state.settings.wordlist === "custom";
      const followsIt = hasIt && (this.#roomListId === listId || state.units.length > 0);
      const reply = followsIt ? { ok: true } : await useWords(undefined, { list_id: listId });
      // The room may belong to no desk, or to another.
      if (reply.field !== "list_id" && reply.error !== "not_found") return reply;
    }
    const about = { title: draft.title.trim() || undefined, language: languageOf(draft) ?? "auto" };
    return useWords(entriesOf(draft), { ...about, ...draft.marking });
  }

  async #replaceTheirs() {
    const theirs = await getList(this.#bench.draft.kept.id);
    return theirs.ok ? this.#keep({ over: { ...theirs, isTheirs: true } }) : this.#keep();
  }

  /** Resolves to whether it was saved. */
  async #keep({ asCopy = false, over } = {}) {
    const words = await this.#bench.checkedWords();
    if (!words) return false;
    const { draft } = this.#bench;
    const name = draft.title.trim() || t("My words");
    const title = asCopy ? t("Copy of {title}", { title: name.slice(0, 80) }) : name;
    const list = { title, language: languageOf(draft), ...draft.marking, words };
    // In a room, another name makes another list. Renaming is done on the desk.
    const isNew = asCopy || (this.#page.useWords && draft.kept?.title !== title);
    let earlier = isNew ? null : (over ?? this.#saved.get(draft.kept?.id) ?? draft.kept);
    let reply = await this.#save(list, earlier);
    if (earlier && ["not_found", "bad_token"].includes(reply.error)) {
      earlier = null; // It was deleted meanwhile.
      reply = await this.#save(list, null);
    }
    if (reply.ok) await this.#showKept(this.#saved.get(reply.id), earlier, reply);
    else if (reply.error !== "conflict") this.#bench.showRefusal(reply);
    else {
      complain(
        t("This list was changed in another tab or on another device. Nothing has been replaced."),
      );
      show($("#words-conflict"), true).find("button").first().trigger("focus");
    }
    return reply.ok;
  }

  async #save({ title, language, accents = "nearly", articles = "nearly", words }, over) {
    const list = { title, language, accents, articles, words };
    const target = over ? { id: over.id, revision: over.revision } : { newId: this.#nextId };
    const reply = await saveList({ ...list, ...target });
    if (reply.ok) this.#saved.set(reply.id, { ...list, id: reply.id, revision: reply.revision });
    return reply;
  }

  async #unkeep(id, earlier) {
    const reply = await this.#save(earlier, this.#saved.get(id) ?? earlier);
    // If this brought back another tab's work, keeping over it must be asked for again.
    if (earlier.isTheirs) this.#saved.delete(id);
    this.#safe = null;
    await drawKeptLists();
    return reply;
  }

  #showKept(kept, earlier, reply) {
    const { title, accents, articles } = kept;
    const named = { ...this.#bench.draft, title, marking: { accents, articles }, kept };
    const draft = named.adding ? settled(named) : { ...named, opened: null };
    // Undo must not lead back to before it was a list, or the next Save would make a second.
    if (earlier) this.#bench.show(draft);
    else this.#bench.startAfresh(draft);
    rememberUnsaved(this.#slot, null);
    [this.#slot, this.#safe, this.#nextId] = [kept.id, contents(keptDraft(kept)), newListId()];
    if (!this.#page.useWords) {
      this.#dialog.close();
      return this.#page.onKept(reply);
    }
    if (earlier) this.#bench.offerUndo(() => this.#unkeep(kept.id, earlier));
    tell(t("Kept “{title}” on your desk.", { title }));
    return drawKeptLists();
  }
}
