// @ts-check
// What is in the answer box is an answer, so it is sent as it is typed, and kept until it arrives.

import { tabValue } from "../seats.js";

const PAUSE_MS = 600;
const RETRY_MS = 2000;
const PASSING = ["offline", "unavailable", "rate_limited"];

/** @param {Connection} room */
export function drafts(room) {
  const stored = tabValue(`drafts.${room.code}`);
  /** @type {{sheet: string, unsent: Record<string, string>}} by the question's number */
  let kept = stored.get() ?? { sheet: "", unsent: {} };
  /** @type {number | null} */
  let shown = null;
  /** @type {number | undefined} */
  let timer;

  /** @param {number} delay */
  function sendIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(flush, delay);
  }

  /** Resolves to whether the server has everything. */
  async function flush() {
    clearTimeout(timer);
    const { unsent } = kept;
    for (const [number, word] of Object.entries(unsent)) {
      const reply = await room.send("draft", { number: Number(number), word });
      if (PASSING.includes(reply.error) || (!reply.ok && room.state?.paused)) {
        sendIn(RETRY_MS);
        return false;
      }
      if (unsent[number] === word) delete unsent[number];
      stored.set(kept);
    }
    return true;
  }

  $(document).on("input", "#answer", (/** @type {any} */ { target }) => {
    if (shown === null) return;
    kept.unsent[shown] = target.value.trim();
    stored.set(kept);
    sendIn(PAUSE_MS);
  });

  /** @param {View} view */
  function draw({ match, state }) {
    const number = match?.answered && !match.finished ? match.round : null;
    if (number === shown) return;
    const sheet = `${state.test?.id} ${room.clientId}`;
    if (number !== null && kept.sheet !== sheet) kept = { sheet, unsent: {} };
    shown = number;
    // As its default too, since the form is reset for each question.
    const text = number === null ? "" : (kept.unsent[number] ?? match.answer ?? "");
    $("#answer").prop({ defaultValue: text, value: text });
    if (number !== null) flush();
  }

  return { draw, flush };
}
