// Short sound effects, silent until the player switches them on.

export const SOUND_NAMES = ["turn", "hit", "miss", "solved", "tick", "win", "lose", "join"];

const STORAGE_KEY = "wordroom.sound";
// A sound that the browser held back for longer than this no longer matches the screen.
const STALE_AFTER_MS = 1000;

const files = new Map();
const decoded = new Map();
let context = null;
let switchedOn = recallChoice();

function recallChoice() {
  try {
    return localStorage.getItem(STORAGE_KEY) === "on";
  } catch {
    return false;
  }
}

function rememberChoice() {
  try {
    localStorage.setItem(STORAGE_KEY, switchedOn ? "on" : "off");
  } catch {
    // With storage blocked, the choice lasts as long as the page.
  }
}

/** Fetch a sound's bytes. An <audio> element would not do: iOS loads none before a tap. */
export async function loadSound(name) {
  if (files.has(name)) return;
  const response = await fetch(new URL(`../sounds/${name}.wav`, import.meta.url));
  if (!response.ok) throw new Error(`The ${name} sound did not load (HTTP ${response.status}).`);
  files.set(name, await response.arrayBuffer());
}

async function wakeAudio() {
  context ??= new AudioContext();
  if (context.state !== "running") await context.resume();
}

async function decode(name) {
  if (!decoded.has(name)) {
    await loadSound(name);
    // Decoding uses up the buffer it is given, so it gets a copy.
    decoded.set(name, await context.decodeAudioData(files.get(name).slice(0)));
  }
  return decoded.get(name);
}

async function play(name) {
  const askedAt = performance.now();
  await wakeAudio();
  const buffer = await decode(name);
  if (!switchedOn || performance.now() - askedAt > STALE_AFTER_MS) return;
  const source = context.createBufferSource();
  source.buffer = buffer;
  source.connect(context.destination);
  source.start();
}

function reportSilence(error) {
  console.warn("Sound is unavailable:", error);
}

function unlockAudio() {
  if (switchedOn) wakeAudio().catch(reportSilence);
}

/** Play a sound if sound is on. Never throws. */
export function playSound(name) {
  if (switchedOn) play(name).catch(reportSilence);
}

export function soundIsOn() {
  return switchedOn;
}

export function switchSound(on) {
  switchedOn = Boolean(on);
  rememberChoice();
  unlockAudio();
}

// Browsers start audio only during a gesture, and iOS stops it again when the phone sleeps.
for (const gesture of ["click", "keydown"]) {
  document.addEventListener(gesture, unlockAudio, { capture: true });
}
