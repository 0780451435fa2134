// @ts-check
// A spoken word as a WAV file, which is the one kind of sound that every browser can make and play.

export const SAMPLE_RATE = 24000;

const WINDOW = SAMPLE_RATE / 50;
const MARGIN = SAMPLE_RATE * 0.15; // for the quiet start of an f, or the end of an s
const KEY_CLICK = SAMPLE_RATE * 0.08;
const SILENCE = 0.004;
const QUIETEST_SHARE = 0.08; // of the loudest moment, that still counts as speech
const HEADER_BYTES = 44;

/**
 * A take without the silence around its word, or the key presses that began and ended it.
 * @param {Float32Array} take
 * @returns {Float32Array} empty if nothing was said
 */
export function trimmed(take) {
  const samples = take.subarray(KEY_CLICK, -KEY_CLICK);
  const levels = Array.from({ length: Math.floor(samples.length / WINDOW) }, (_, at) => {
    return Math.hypot(...samples.subarray(at * WINDOW, (at + 1) * WINDOW)) / Math.sqrt(WINDOW);
  });
  const threshold = Math.max(SILENCE, Math.max(...levels) * QUIETEST_SHARE);
  const loud = levels.flatMap((level, at) => (level > threshold ? [at * WINDOW] : []));
  if (loud.length < 3) return new Float32Array();
  return samples.subarray(Math.max(0, loud[0] - MARGIN), loud[loud.length - 1] + WINDOW + MARGIN);
}

/**
 * One channel of 16 bits, made as loud as every other recording.
 * @param {Float32Array} samples
 */
export function wavFile(samples) {
  const file = new DataView(new ArrayBuffer(HEADER_BYTES + 2 * samples.length));
  new Uint8Array(file.buffer).set(new TextEncoder().encode("RIFF    WAVEfmt "));
  new Uint8Array(file.buffer).set(new TextEncoder().encode("data"), 36);
  file.setUint32(4, file.byteLength - 8, true);
  file.setUint32(16, 16, true); // the length of the fields that follow
  file.setUint16(20, 1, true); // PCM
  file.setUint16(22, 1, true); // channels
  file.setUint32(24, SAMPLE_RATE, true);
  file.setUint32(28, 2 * SAMPLE_RATE, true); // bytes a second
  file.setUint16(32, 2, true); // bytes a sample
  file.setUint16(34, 16, true);
  file.setUint32(40, 2 * samples.length, true);
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0.05);
  samples.forEach((sample, at) => {
    file.setInt16(HEADER_BYTES + 2 * at, Math.round((sample / peak) * 29000), true);
  });
  return new Blob([file], { type: "audio/wav" });
}

/**
 * @param {Blob} sound of any kind that this browser can play
 * @returns {Promise<Float32Array>}
 */
export async function samplesOf(sound) {
  const context = new OfflineAudioContext(1, 1, SAMPLE_RATE);
  const decoded = await context.decodeAudioData(await sound.arrayBuffer());
  const [left, right] = [0, decoded.numberOfChannels - 1].map((at) => decoded.getChannelData(at));
  return left.map((sample, at) => (sample + right[at]) / 2);
}
