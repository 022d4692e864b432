"""What becomes of an image on its way into the journal."""

import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from tests.support.harness import PROGRAM, ROOT
from tests.support.pictures import drawn, noise, opened, stored


def taken(journal, name):
    journal.text("picture", name)
    return opened(stored(journal)[-1])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_picture_is_known_by_its_content(journal, kind):
    image = taken(journal, drawn("my map.txt", format=kind))
    assert image.size == (40, 30) and image.convert("RGB").getpixel((5, 5))[0] > 240


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(journal, name):
    photo, exif, text = Image.new("RGB", (80, 40), "blue"), Image.Exif(), PngImagePlugin.PngInfo()
    photo.paste("red", (0, 0, 40, 40))
    exif[0x0112], exif[0x010F] = 6, "HOMEADDRESS"
    text.add_text("Comment", "HOMEADDRESS")
    photo.save(name, exif=exif, pnginfo=text, comment=b"HOMEADDRESS", xmp=b"HOMEADDRESS")
    image = taken(journal, name)
    assert image.size == (40, 80) and image.getpixel((20, 10))[0] > 240 > image.getpixel((20, 70))[0]
    assert not image.getexif() and b"HOMEADDRESS" not in journal.path.read_bytes()


@pytest.mark.parametrize(("name", "mode"), [("a.png", "RGB"), ("a.png", "RGBA"), ("a.jpg", "RGB")])
def test_the_worst_picture_is_within_the_limits(journal, name, mode):
    noise((1_700, 900), mode).save(name, compress_level=0)
    image = taken(journal, name)
    assert len(stored(journal)[0]) <= 500_000 and 400 < image.width <= 1_600 and image.mode == mode


@pytest.mark.parametrize(
    ("name", "mode", "colour", "options", "expected"),
    [
        ("a.png", "RGBA", (200, 0, 0, 128), {}, (200, 0, 0, 128)),
        ("a.png", "LA", (90, 128), {}, (90, 90, 90, 128)),
        ("a.gif", "P", 0, {"transparency": 0}, (0, 0, 0, 0)),
        ("a.png", "I;16", 0x8000, {}, (128, 128, 128, 255)),
        ("a.png", "1", 1, {}, (255, 255, 255, 255)),
        ("a.jpg", "CMYK", (0, 255, 255, 0), {}, (255, 0, 0, 255)),
    ],
)
def test_transparency_and_colour_are_kept(journal, name, mode, colour, options, expected):
    image = taken(journal, drawn(name, colour, (7_000, 10), mode, **options))
    assert image.width == 1_600 and image.convert("RGBA").getpixel((9, 1)) == pytest.approx(expected, abs=3)


def test_a_colour_profile_is_applied_before_it_is_dropped(journal):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    image = taken(journal, drawn("a.png", "red", icc_profile=swapped))
    assert image.getpixel((1, 1)) == pytest.approx((0, 0, 255), abs=3) and "icc_profile" not in image.info


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        (b"<?xml version='1.0'?>\n<svg/>", "SVG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (b"%PDF-1.4", "PDF"),
        (b"II*\0\x08\0\0\0", "TIFF"),
        (b"Hello", "no picture"),
        (b"", "no picture"),
        (b"\x89PNG\r\n", "damaged"),
    ],
)
def test_anything_else_is_refused_by_name(journal, data, saying):
    Path("a.png").write_bytes(data)
    journal.refuses("picture a.png", "invalid", "a.png", saying, "Save")


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.gif"])
def test_a_file_that_was_cut_short_is_refused(journal, name):
    noise((200, 200)).save(name)
    Path(name).write_bytes(Path(name).read_bytes()[:9_000])
    journal.refuses(f"picture {name}", "invalid", "damaged")


def blank_png(side):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(b"\0")) + chunk(b"IEND", b"")


@pytest.mark.skipif(sys.platform != "linux", reason="POSIX, on Linux: a cap on memory")
@pytest.mark.parametrize(
    ("side", "size", "saying"), [(10_500, 0, "110 mega"), (60_000, 0, "110 mega"), (9, 2**32, "40 MB")]
)
def test_an_oversized_one_is_refused_under_a_cap_on_memory(journal, side, size, saying):
    with Path("a.png").open("wb") as file:
        file.write(blank_png(side))
        file.truncate(size or None)
    capped = ["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", *PROGRAM, "--file", journal.path]
    result = subprocess.run([*capped, "picture", Path("a.png").resolve()], capture_output=True, text=True, cwd=ROOT)
    assert result.returncode == 1 and saying in result.stderr


def test_a_missing_file_or_a_folder_is_refused(journal):
    journal.refuses("picture nowhere.png", "storage", "nowhere.png", "no such file")
    journal.refuses("picture .", "storage", "no such file")
    journal.refuses("picture", "invalid", "file is missing")
