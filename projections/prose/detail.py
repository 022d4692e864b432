"""How much a recap tells."""

from typing import Literal

Detail = Literal["story", "rolls", "full"]
