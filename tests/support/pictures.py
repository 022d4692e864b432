"""Small images, made on the spot."""

import io
from pathlib import Path
from random import Random

from PIL import Image


def drawn(name, colour="red", size=(40, 30), mode="RGB", **options):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.new(mode, size, colour).save(name, **options)
    return name


def noise(size, mode="RGB"):
    return Image.frombytes(mode, size, Random(0).randbytes(size[0] * size[1] * len(mode)))


def stored(journal):
    """The bytes of each picture in the journal, oldest first."""
    return [data for (data,) in journal.sql("SELECT data FROM pictures ORDER BY rowid")]


def opened(data):
    return Image.open(io.BytesIO(data))


def png(colour="red"):
    Image.new("RGB", (40, 30), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()
