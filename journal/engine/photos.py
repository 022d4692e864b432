"""Turns a user's image into a picture that is small, upright, and says nothing about where it was taken.

Only this file imports Pillow, and it is imported only for a picture.
"""

import io
import math
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress

from PIL import Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from events import limits
from events.errors import Invalid
from events.store.pictures import Picture

Image.MAX_IMAGE_PIXELS = limits.PHOTO_PIXELS
# By default Pillow refuses a colour profile or a text of 1 MB, which editors do write.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY
warnings.filterwarnings("ignore", module="PIL")

_TAKEN = ("JPEG", "PNG", "WEBP", "GIF")
_SAVE_AS = "Save or export it as JPEG, PNG, WebP or GIF."
# By how their files begin.
_REFUSED = {
    "HEIC": rb"....ftyp(?:he[iv]|m[is]f1)(?!.{0,24}avif)",
    "AVIF": rb"....ftyp.{0,28}avi[fs]",
    "a video": rb"....ftyp|\x1aE\xdf\xa3",
    "SVG": rb".*<svg",
    "a PDF": rb"%PDF",
    "TIFF or a camera's raw file": rb"II\*\0|MM\0\*",
    "BMP": rb"BM.{4}\0{4}",
    "a Photoshop file": rb"8BPS",
    "JPEG XL": rb"\xff\x0a|....JXL ",
}
_STARTS = rb"\xff\xd8|\x89PNG|GIF8|RIFF....WEBP"
_BAND = 4_000_000  # pixels that are converted at a time


def picture_from(data: bytes) -> Picture:
    if len(data) > limits.PHOTO_BYTES:
        raise Invalid("A picture's file is at most 40 MB.", "Save a smaller copy.")
    try:
        with Image.open(io.BytesIO(data), formats=_TAKEN) as image:
            if image.width * image.height > limits.PHOTO_PIXELS:
                raise Image.DecompressionBombError
            is_drawing, small = image.format in ("PNG", "GIF"), _small(image)
        return Picture.of(next(each for each in _encodings(small, is_drawing) if len(each) <= limits.PICTURE_BYTES))
    except (Image.DecompressionBombError, MemoryError):
        raise Invalid("A picture is at most 110 megapixels, and must fit in memory.", "Save a smaller copy.") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        # Pillow has no error of its own for this, and only names the limit.
        if "MAX_TEXT_" in str(error):
            problem = "The picture's colour profile or text is over 64 MB."
            raise Invalid(problem, "Save a copy without its metadata.") from None
        if not isinstance(error, UnidentifiedImageError) or re.match(_STARTS, data, re.DOTALL):
            raise Invalid("The picture is damaged, or was cut short.", "Save it again, or use another copy.") from None
    known = (name for name, start in _REFUSED.items() if re.match(start, data[:2_000], re.DOTALL))
    raise Invalid(f"It is {next(known, 'no picture')}, which fatelog does not take.", _SAVE_AS)


def _small(image: Image.Image) -> Image.Image:
    """Returns the first frame in sRGB, upright and within the limit, with none of the file's metadata."""
    side = limits.PICTURE_SIDE
    scale = min(1, side / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image.draft(None, size)
    image.load()
    small = _reduced(image, max(1, max(image.size) // (2 * side))).resize(size, Image.Resampling.LANCZOS)
    small = _in_srgb(small, image.info.get("icc_profile"))
    if small.mode == "RGBA" and small.getchannel("A").getextrema()[0] == 255:
        small = small.convert("RGB")
    # Cameras write metadata that cannot be read, beside a picture that can.
    with suppress(Exception):
        small.getexif()[0x0112] = image.getexif().get(0x0112, 1)
        small = ImageOps.exif_transpose(small) or small
    return Image.frombytes(small.mode, small.size, small.tobytes())


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """Shrinks it a band at a time, since a second copy of a huge one would not fit in memory."""
    is_deep = image.mode.startswith("I")  # 16 bits of grey
    mode = "RGBA" if image.has_transparency_data else "L" if is_deep else image.mode
    mode = mode if mode in ("RGBA", "L", "CMYK") else "RGB"
    reduced = Image.new(mode, (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    rows = factor * max(1, _BAND // (image.width * factor))
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        band = band.point(lambda value: value / 256) if is_deep else band
        reduced.paste(band.convert(mode).reduce(factor), (0, top // factor))
    return reduced


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The colour profile goes with the rest of the metadata, so the pixels must not need it."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):
            return (
                ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode)
                or image
            )
    return image.convert(mode)


def _encodings(image: Image.Image, is_drawing: bool) -> Iterator[bytes]:
    """Yields the picture as ever smaller files. A drawing loses nothing unless it has to."""
    if is_drawing:
        yield _saved(image, "PNG")
    while True:
        for quality in (85, 72, 55):
            # With `optimize`, Pillow would keep every other thread of `serve` waiting until it had finished.
            yield _saved(image, "WEBP" if image.mode == "RGBA" else "JPEG", quality=quality)
        image = image.resize((math.ceil(image.width * 0.8), math.ceil(image.height * 0.8)), Image.Resampling.LANCZOS)


def _saved(image: Image.Image, kind: str, **options: int) -> bytes:
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
