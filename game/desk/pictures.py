"""A picture as a desk keeps it: small, upright, and with nothing in it but its pixels."""

import io
import warnings

from PIL import Image, ImageOps, UnidentifiedImageError

from game.desk.model import over_limit
from game.phrases import phrase
from game.refusals import RefusalError, invalid

MOST_MEGAPIXELS = 25
LONGEST_SIDE = 800
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP")
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError)

# Our own limit is the lower one, and is a refusal.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


def rewritten(data: bytes) -> bytes | None:
    """As a JPEG, which every browser shows. None if this is no picture at all."""
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as picture:
            if picture.width * picture.height > MOST_MEGAPIXELS * 10**6:
                raise _too_many_pixels()
            picture.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            small = _with_alpha(ImageOps.exif_transpose(picture))
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except _DAMAGE:
        raise invalid("file", phrase("This picture is damaged.")) from None
    small.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    # On white, so that a line drawing shows in the dark theme too. A new image has no metadata.
    page = Image.new("RGB", small.size, "white")
    page.paste(small, mask=small)
    written = io.BytesIO()
    page.save(written, "JPEG", quality=82, optimize=True)
    return written.getvalue()


def is_rewritten(data: bytes) -> bool:
    """Whether it looks like our own work, which would only lose by being written again."""
    try:
        with Image.open(io.BytesIO(data), formats=["JPEG"]) as picture:
            has_metadata = any(not str(name).startswith("jfif") for name in picture.info)
            return max(picture.size) <= LONGEST_SIDE and not has_metadata
    except (*_DAMAGE, Image.DecompressionBombError):
        return False


def _with_alpha(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":  # converting would clip its greys to white
        picture = picture.point(lambda level: level / 256)
    return picture.convert("RGBA")


def _too_many_pixels() -> RefusalError:
    return over_limit(phrase("A picture has at most {limit} megapixels.", limit=MOST_MEGAPIXELS))
