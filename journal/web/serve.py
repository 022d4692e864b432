"""`serve`: listen, print the links, and run until Ctrl-C."""

import asyncio
import io
from collections.abc import Callable
from types import FrameType

import segno
import uvicorn

from journal.engine.call import Request
from journal.replies.screen import Screen
from journal.web import addresses, desk
from journal.web.api import Api
from journal.web.callers import Door
from journal.web.feed import Feed
from journal.web.keys import Keys
from journal.web.pictures import Pictures
from journal.web.seating import Seating
from journal.web.site import site
from projections.text.phrases import names


def serve(request: Request, port: int | None, lan: bool, url: str | None, new_links: bool) -> None:
    with addresses.listen(port, lan=lan) as listening:
        keys = Keys(request.path, renew=new_links)
        feed = Feed(request.path, keys.campaign)
        is_usual = port is not None or listening.getsockname()[1] == addresses.PORT
        hosts, port = addresses.private_addresses() if lan else [], listening.getsockname()[1]
        bases = [url] if url else [f"http://{host}:{port}" for host in hosts or [addresses.LOOPBACK]]
        kept = keys.kept
        named = {"gm": kept.gm, "join": kept.join, "screen": kept.screen}
        links = {name: addresses.link(bases[0], name, key) for name, key in named.items()}

        def announce() -> None:
            if request.json:
                Screen().json({"url": bases[0], **links})
            else:
                advice = _advice(bases, port, lan=lan, found=bool(hosts), proxied=bool(url))
                moved = f"Port {addresses.PORT} is taken. A phone that knows its seat there needs its link again."
                shown, way_in = _way_in(request, keys, links, is_shared=lan or bool(url))
                _show(Screen(), links | {"gm": shown}, [way_in, *([] if is_usual else [moved]), *advice])

        door = Door(request.path, keys)
        routes = [
            *Api(door, feed).routes(),
            *Seating(door, feed, bases, request.path).routes(),
            *Pictures(door, feed).routes(),
        ]
        config = uvicorn.Config(
            site(routes, keys.table),
            lifespan="off",
            ws="none",
            log_level="critical",
            access_log=False,
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=1,
        )
        # Windows' default loop stops listening when a phone vanishes while it is being accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(_unless_a_phone_vanished)
            runner.run(_Server(config, feed, announce).serve([listening]))


def _unless_a_phone_vanished(loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, feed: Feed, announce: Callable[[], None]) -> None:
        super().__init__(config)
        self._feed = feed
        self._announce = announce

    async def main_loop(self) -> None:
        await self._feed.look()
        self._announce()
        watching = asyncio.create_task(self._feed.watch())
        await super().main_loop()
        watching.cancel()
        # uvicorn would wait for every open poll.
        self._feed.close()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Stops the server. Unlike uvicorn's own, it does not raise the signal again: Ctrl-C is the usual way out."""
        self.should_exit = True


def _way_in(request: Request, keys: Keys, links: dict[str, str], *, is_shared: bool) -> tuple[str, str]:
    """Returns what to print for the GM's link, and how to use it. Players who scan the code must not see that key."""
    if not is_shared:
        return links["gm"], "Keep the gm link to yourself: it shows every secret."
    desk.write_shortcut(shortcut := keys.beside("gm.html"), links["gm"])
    if request.interactive:
        desk.open_on_enter(links["gm"])
    how = "press Enter, or open that file," if request.interactive else "open that file"
    return shortcut.resolve().as_uri(), f"GM: {how} for your desk. Its link shows every secret, so it is not printed."


def _show(screen: Screen, links: dict[str, str], advice: list[str]) -> None:
    screen.write([f"Players scan this:\n{_qr_code(links['join'], in_colour=screen.is_terminal)}"])
    # Written as they are, since a wrapped link cannot be copied.
    screen.write(f"{name:<7} {link}\n" for name, link in links.items())
    screen.say("\n".join(["", *advice, "Ctrl-C stops serving."]))


def _qr_code(link: str, *, in_colour: bool) -> str:
    segno.make(link, micro=False).terminal(text := io.StringIO(), border=2, compact=True)
    # Its blocks are the light squares, so a light terminal would show it inverted.
    style = "\x1b[97;40m{}\x1b[0m\n" if in_colour else "{}\n"
    return "".join(map(style.format, text.getvalue().splitlines()))


def _advice(bases: list[str], port: int, *, lan: bool, found: bool, proxied: bool) -> list[str]:
    plain = ["This is plain HTTP: use it on a network that you trust."] if lan else []
    if proxied:
        return [f"Point the tunnel or proxy at http://{addresses.LOOPBACK}:{port}.", *plain]
    if not lan:
        return ["Only this computer can open these links. For phones, add --lan."]
    if not found:
        return ["This computer is on no private network. Join the phones' Wi-Fi, or name its address with --url."]
    return plain + ([f"If phones cannot connect, try --url with {names(bases[1:], 'or')}"] if len(bases) > 1 else [])
