// @ts-check
// Recording the list with one key: each press keeps what was just said, and shows the next word.

import { fill, setText, show } from "../dom.js";
import { say, t } from "../i18n.js";
import { playRecording, stopRecording } from "../parts/media.js";
import { inTurn, upload } from "./uploads.js";
import { samplesOf, trimmed, wavFile } from "./wav.js";

/** @typedef {import("./attaching.js").Row} Row */

const LONGEST_TAKE_MS = 25000;

/**
 * @param {MediaStream} microphone
 * @returns {() => Promise<Blob>} ends the take
 */
function startTake(microphone) {
  const recorder = new MediaRecorder(microphone);
  /** @type {Promise<Blob>} */
  const sound = new Promise((resolve) => {
    recorder.addEventListener("dataavailable", ({ data }) => resolve(data));
  });
  recorder.start();
  return () => {
    if (recorder.state !== "inactive") recorder.stop();
    return sound;
  };
}

export class Recorder {
  #$dialog = $("#word-recorder");
  #list;
  #at = 0;
  /** @type {MediaStream | null} */
  #microphone = null;
  /** @type {(() => Promise<Blob>) | null} */
  #endTake = null;
  #timer = 0;

  /** @param {import("./attaching.js").List} list */
  constructor(list) {
    this.#list = list;
    const on = (/** @type {string} */ name, /** @type {() => unknown} */ act) =>
      $(`#record-${name}`).on("click", act);
    on("next", () => (this.#endTake ? this.#next() : this.#start()));
    on("stop", () => this.#pauseAt(this.#at));
    on("back", () => this.#pauseAt(this.#at - 1));
    on("skip", () => this.#pauseAt(this.#at + 1));
    on("play", () => playRecording(this.#rows[this.#at].audio));
    on("remove", () => {
      list.set(this.#rows[this.#at], "audio", "");
      this.#pauseAt(this.#at);
    });
    this.#$dialog.on("close", () => {
      this.#keepTake();
      for (const track of this.#microphone?.getTracks() ?? []) track.stop();
      this.#microphone = null;
    });
  }

  get #rows() {
    return this.#list.rows().filter(({ word }) => word.trim());
  }

  /** @param {Row} [row] without one, it begins at the first word that has no recording */
  open(row) {
    if (this.#rows.length === 0) return this.#list.tell("", t("Add some words first."));
    const found = this.#rows.findIndex(({ key, audio }) => (row ? key === row.key : !audio));
    this.#say("");
    this.#$dialog[0].showModal();
    this.#pauseAt(found);
  }

  /** @param {string} message */
  #say(message) {
    setText($("#record-status"), message);
  }

  async #start() {
    try {
      this.#microphone ??= await navigator.mediaDevices.getUserMedia({ audio: true });
    } catch {
      return this.#say(t("No microphone could be used. Plug one in, and allow it for this page."));
    }
    if (!this.#$dialog[0].open) return this.#$dialog.trigger("close");
    if (this.#endTake) return; // pressed twice while the browser was asking
    stopRecording();
    this.#endTake = startTake(this.#microphone);
    this.#timer = setTimeout(() => {
      this.#endTake?.();
      this.#endTake = null;
      this.#say(t("That was too long for one word, so it was not kept."));
      this.#draw();
    }, LONGEST_TAKE_MS);
    this.#draw();
  }

  #next() {
    if (this.#at === this.#rows.length - 1) return this.#$dialog[0].close();
    this.#keepTake();
    this.#at++;
    return this.#start();
  }

  /** @param {number} at */
  #pauseAt(at) {
    // Going back is for a word that went wrong. What was said meanwhile is not the present one.
    this.#keepTake(at === this.#at);
    this.#at = Math.max(0, Math.min(at, this.#rows.length - 1));
    this.#draw();
    $("#record-next").trigger("focus");
  }

  #keepTake(isWanted = true) {
    const [sound, row] = [this.#endTake?.(), this.#rows[this.#at]];
    this.#endTake = null;
    clearTimeout(this.#timer);
    if (sound && isWanted) inTurn(() => this.#save(sound, row));
  }

  /**
   * @param {Promise<Blob>} sound
   * @param {Row} row
   */
  async #save(sound, row) {
    const { word } = row;
    const samples = trimmed(await samplesOf(await sound).catch(() => new Float32Array()));
    const reply = samples.length ? await upload(wavFile(samples), "audio") : null;
    if (reply?.id) this.#list.set(row, "audio", reply.id);
    const status = reply?.ok ? t("Recorded “{word}”.", { word }) : "";
    const why = reply ? say(reply) : t("Nothing was heard.");
    const trouble = status ? "" : t("“{word}” was not recorded. {why}", { word, why });
    this.#say(status || trouble);
    this.#list.tell(status, trouble);
    if (this.#$dialog[0].open) this.#draw();
  }

  #draw() {
    const rows = this.#rows;
    const { word, clue, audio } = rows[this.#at];
    const isOn = Boolean(this.#endTake);
    const next = this.#at === rows.length - 1 ? t("Finish") : t("Next word");
    const counts = { number: this.#at + 1, total: rows.length };
    const done = rows.filter((row) => row.audio).length;
    fill(this.#$dialog.toggleClass("is-recording", isOn), {
      word,
      clue,
      place: t("Word {number} of {total}. Recorded: {done}.", { ...counts, done }),
      next: isOn ? next : t("Start recording"),
    });
    show($("#record-stop"), isOn);
    show($("#record-play, #record-remove"), audio && !isOn);
    show($("#record-next, #record-how"), isSecureContext);
    show($("#record-insecure"), !isSecureContext);
  }
}
