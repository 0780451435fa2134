"""Pictures and recordings, made by their own libraries."""

import io
import math
import struct
import wave

from PIL import Image


def picture(colour="red", size=(40, 30), kind="PNG", mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def recording(seconds=0.3, pitch=440, rate=8000):
    steps = range(int(seconds * rate))
    levels = [int(9000 * math.sin(math.tau * pitch * step / rate)) for step in steps]
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(struct.pack(f"<{len(levels)}h", *levels))
    return file.getvalue()
