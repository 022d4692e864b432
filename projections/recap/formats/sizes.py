"""How large a picture is, for the formats that lay it out."""

import io

from events.store.pictures import Picture


def size_of(picture: Picture) -> tuple[int, int]:
    # Most recaps have no picture, and need not import this.
    from PIL import Image

    with Image.open(io.BytesIO(picture.data)) as image:
        return image.size
