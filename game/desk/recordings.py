"""A recording as a desk keeps it: WAV or MP3, which every browser plays, with only its sound.

Tags are left out because they often name the word.
"""

import io
import wave

from game.desk.model import over_limit
from game.phrases import phrase
from game.refusals import RefusalError, invalid

MOST_SECONDS = 30
_SAMPLE_RATES = range(8000, 96001)

# What the bits of an MP3 frame's header stand for.
_MPEG_1 = 3
_MP3_RATES = {3: (44100, 48000, 32000), 2: (22050, 24000, 16000), 0: (11025, 12000, 8000)}
_MPEG_1_KBPS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0)
_MPEG_2_KBPS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0)
_ID3_HEADER = 10


def rewritten_wav(data: bytes) -> bytes | None:
    """None if this is no WAV file at all."""
    if (data[:4], data[8:12]) != (b"RIFF", b"WAVE"):
        return None
    try:
        with wave.open(io.BytesIO(data)) as sound:
            shape, samples = sound.getparams(), sound.readframes(len(data))
    except (wave.Error, EOFError, RuntimeError):
        raise _unplayable() from None
    # Not by the header, where a program that wrote to a pipe could not put the length.
    frames = len(samples) // (shape.nchannels * shape.sampwidth)
    if not frames or shape.framerate not in _SAMPLE_RATES or shape.nchannels > 2:
        raise _unplayable()
    if shape.sampwidth > 4:
        raise _unplayable()
    _require_short(frames / shape.framerate)
    written = io.BytesIO()
    with wave.open(written, "wb") as copy:
        copy.setparams(shape._replace(nframes=frames))
        copy.writeframes(samples)
    return written.getvalue()


def rewritten_mp3(data: bytes) -> bytes | None:
    """Its run of frames. None if this is no MP3 file at all."""
    data = _after_tags(data).lstrip(b"\0")
    end, frames, seconds = 0, 0, 0.0
    while (frame := _frame(data[end : end + 4])) and end + frame[0] <= len(data):
        end, frames, seconds = end + frame[0], frames + 1, seconds + frame[1]
        _require_short(seconds)
    return data[:end] if frames > 1 else None


def _after_tags(data: bytes) -> bytes:
    start = 0
    for _ in range(4):  # some programs add a tag of their own before the one that is there
        if data.startswith(b"ID3", start):
            size = data[start + 6 : start + _ID3_HEADER]
            start += _ID3_HEADER + sum(bits << 7 * at for at, bits in enumerate(reversed(size)))
    return data[start:]


def _frame(header: bytes) -> tuple[int, float] | None:
    """The bytes and seconds of the Layer III frame that starts so."""
    if len(header) < 4 or header[0] != 0xFF or header[1] & 0xE6 != 0xE2:
        return None
    version, rate_index, padding = header[1] >> 3 & 3, header[2] >> 2 & 3, header[2] >> 1 & 1
    samples, kbps = (1152, _MPEG_1_KBPS) if version == _MPEG_1 else (576, _MPEG_2_KBPS)
    rates, bytes_a_second = _MP3_RATES.get(version, ()), kbps[header[2] >> 4] * 125
    if rate_index >= len(rates) or not bytes_a_second:
        return None
    return samples * bytes_a_second // rates[rate_index] + padding, samples / rates[rate_index]


def _require_short(seconds: float) -> None:
    if seconds > MOST_SECONDS:
        raise over_limit(phrase("A recording lasts at most {limit} seconds.", limit=MOST_SECONDS))


def _unplayable() -> RefusalError:
    why = phrase("This recording is empty or damaged, or is not 16-bit WAV or MP3.")
    return invalid("file", why)
