from events.errors import Refusal
from journal.call import Request


def mend(request: Request, line: str, refusal: Refusal) -> None:
    pass
