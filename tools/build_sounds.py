"""Synthesise the game's sound effects into static/sounds: `python -m tools.build_sounds`."""

import math
import struct
import wave
from pathlib import Path
from typing import NamedTuple

from game.paths import STATIC

# Enough for the overtones below, and small enough for a whole class to fetch at once.
SAMPLE_RATE = 11_025
FULL_SCALE = 32_767
# Starting or stopping a wave abruptly makes a click.
ATTACK_SECONDS = 0.005
RELEASE_SECONDS = 0.03

# The loudness of each harmonic, from the fundamental up.
Timbre = tuple[float, ...]
PURE: Timbre = (1.0,)
CHIME: Timbre = (1.0, 0.3, 0.1)
# Rich in overtones, because a phone's speaker cannot play a low fundamental.
REED: Timbre = (1.0, 0.5, 0.35, 0.12)


class Sound(NamedTuple):
    """Notes struck one after another, each ringing over the next."""

    notes: str
    gap_seconds: float
    ring_seconds: float
    timbre: Timbre
    peak: float


SOUNDS = {
    "turn": Sound("G5 C6", 0.10, 0.22, CHIME, peak=0.30),
    "hit": Sound("C5 G5", 0.06, 0.18, CHIME, peak=0.28),
    "miss": Sound("Eb4 C4", 0.09, 0.18, REED, peak=0.24),
    "solved": Sound("C5 E5 G5 C6", 0.07, 0.28, CHIME, peak=0.32),
    "tick": Sound("A5", 0.0, 0.05, PURE, peak=0.14),
    "win": Sound("G4 C5 E5 G5 E5 G5 C6", 0.08, 0.36, CHIME, peak=0.35),
    "lose": Sound("G4 F4 Eb4 C4", 0.13, 0.30, REED, peak=0.25),
    "join": Sound("E5 A5", 0.05, 0.10, PURE, peak=0.18),
}

SCALE = ["C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B"]


def frequency(note: str) -> float:
    """The pitch in hertz of a note such as "Eb4"."""
    name, octave = note[:-1], int(note[-1])
    semitones_above_a4 = SCALE.index(name) - SCALE.index("A") + 12 * (octave - 4)
    return 440 * 2 ** (semitones_above_a4 / 12)


def strike(hertz: float, seconds: float, timbre: Timbre) -> list[float]:
    """One note. Its higher harmonics die away first, as a struck bar's do."""
    samples = []
    for index in range(round(seconds * SAMPLE_RATE)):
        time = index / SAMPLE_RATE
        envelope = min(1.0, time / ATTACK_SECONDS, (seconds - time) / RELEASE_SECONDS)
        level = sum(
            loudness
            * math.exp(-(2 + harmonic) * time / seconds)
            * math.sin(math.tau * harmonic * hertz * time)
            for harmonic, loudness in enumerate(timbre, start=1)
        )
        samples.append(envelope * level)
    return samples


def synthesise(sound: Sound) -> list[int]:
    """A sound's 16-bit samples."""
    notes = [
        strike(frequency(note), sound.ring_seconds, sound.timbre) for note in sound.notes.split()
    ]
    gap = round(sound.gap_seconds * SAMPLE_RATE)
    mix = [0.0] * (gap * (len(notes) - 1) + len(notes[-1]))
    for position, samples in enumerate(notes):
        for index, level in enumerate(samples, start=position * gap):
            mix[index] += level
    gain = FULL_SCALE * sound.peak / max(map(abs, mix))
    return [round(level * gain) for level in mix]


def write_wav(path: Path, samples: list[int]) -> None:
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(SAMPLE_RATE)
        file.writeframes(struct.pack(f"{len(samples)}h", *samples))


def build_sounds(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, sound in SOUNDS.items():
        write_wav(folder / f"{name}.wav", synthesise(sound))


if __name__ == "__main__":
    build_sounds(STATIC / "sounds")
