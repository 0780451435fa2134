// @ts-check
// Sending pictures and recordings to the desk, one at a time and in order.

import { deskKey, ensureDesk } from "../desk/key.js";
import { sendFile } from "../report/fetching.js";
import { samplesOf, wavFile } from "./wav.js";

/**
 * @typedef {"picture" | "audio"} Field
 * @typedef {{ok: boolean, id?: string, error?: string}} Reply
 */

const LARGEST_FILE = 10 * 2 ** 20;
const LONGEST_SIDE = 1600;
const RETRY_MS = [1000, 2000, 4000, 8000];
const PASSING = ["offline", "rate_limited", "unavailable"];

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Do a job after those before it.
 * @template Result
 * @param {() => Promise<Result>} job
 */
export function inTurn(job) {
  const done = queue.then(job);
  queue = done.catch(() => {});
  return done;
}

/** Resolves when every file so far is in its list, or has been given up. */
export const uploadsDone = () => queue;

/**
 * What the server will not take as it is, such as a HEIC photo or a voice memo, the browser may
 * be able to convert.
 * @param {Blob} file
 * @param {Field} field
 * @returns {Promise<Reply>}
 */
export async function upload(file, field) {
  const converted = () => (field === "picture" ? asJpeg(file) : asWav(file)).catch(() => null);
  if (file.size > LARGEST_FILE) return send((await converted()) ?? file.slice(0, LARGEST_FILE + 1));
  const reply = await send(file);
  const other = ["invalid", "too_large"].includes(reply.error ?? "") && (await converted());
  return other ? send(other) : reply;
}

/**
 * @param {Blob} file
 * @returns {Promise<Reply>}
 */
async function send(file, tries = 0) {
  const desk = deskKey() ? { ok: true, key: deskKey() } : await ensureDesk();
  const reply = desk.ok ? await sendFile("desk/media", desk.key, file) : desk;
  if (reply.error === "bad_token" && !tries && (await ensureDesk()).ok) return send(file, 1);
  if (!PASSING.includes(reply.error) || tries === RETRY_MS.length) return reply;
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS[tries]));
  return send(file, tries + 1);
}

/**
 * @param {Blob} file
 * @returns {Promise<Blob | null>}
 */
async function asJpeg(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
}

/** @param {Blob} file */
async function asWav(file) {
  return wavFile(await samplesOf(file));
}
