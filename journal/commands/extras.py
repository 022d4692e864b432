"""The parts of fatelog that need a library which is installed only on request."""

from importlib.util import find_spec

from events.errors import Invalid


def require_extra(extra: str, module: str, what: str) -> None:
    if find_spec(module) is None:
        raise Invalid(
            f"{what} needs the extra fatelog[{extra}], which is not installed.",
            f'Install fatelog again with it. In its folder, that is `pip install ".[{extra}]"`.',
        )
