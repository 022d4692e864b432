"""`serve`: listen, print the links, and run until Ctrl-C."""

import asyncio
import io
from collections.abc import Callable
from types import FrameType

import segno
import uvicorn

from journal.engine.call import Request
from journal.hosting.keys import shortcut_for
from journal.replies.screen import Screen
from journal.web import addresses, desk
from journal.web.host import Host
from projections.text.phrases import names


def serve(request: Request, port: int | None, lan: bool, url: str | None, new_links: bool) -> None:
    with addresses.listen(port, lan=lan) as listening:
        is_usual = port is not None or listening.getsockname()[1] == addresses.PORT
        hosts, port = addresses.private_addresses() if lan else [], listening.getsockname()[1]
        bases = [url] if url else [f"http://{each}:{port}" for each in hosts or [addresses.LOOPBACK]]
        host = Host(request.path, bases, new_links=new_links)
        kept = host.kept
        named = {"gm": kept.gm, "join": kept.join, "screen": kept.screen}
        links = {name: addresses.link(bases[0], name, key) for name, key in named.items()}

        def announce() -> None:
            if request.json:
                Screen().json({"url": bases[0], **links})
            else:
                advice = _advice(bases, port, lan=lan, found=bool(hosts), proxied=bool(url))
                moved = f"Port {addresses.PORT} is taken. A phone that knows its seat there needs its link again."
                shown, way_in = _way_in(request, links, is_shared=lan or bool(url))
                begin = [] if host.feed else [f"There is no {request.path} yet. The GM's page offers to create it."]
                _show(Screen(), links | {"gm": shown}, [*begin, way_in, *([] if is_usual else [moved]), *advice])

        config = uvicorn.Config(
            host,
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
            runner.run(_Server(config, host, announce).serve([listening]))


def _unless_a_phone_vanished(loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, host: Host, announce: Callable[[], None]) -> None:
        super().__init__(config)
        self._host = host
        self._announce = announce

    async def main_loop(self) -> None:
        if self._host.feed:
            await self._host.feed.look()
        self._announce()
        watching = asyncio.create_task(self._host.watch())
        await super().main_loop()
        watching.cancel()
        # uvicorn would wait for every open poll.
        if self._host.feed:
            self._host.feed.close()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Stops the server. Unlike uvicorn's own, it does not raise the signal again: Ctrl-C is the usual way out."""
        self.should_exit = True


def _way_in(request: Request, links: dict[str, str], *, is_shared: bool) -> tuple[str, str]:
    """Returns what to print for the GM's link, and how to use it. Players who scan the code must not see that key."""
    if not is_shared:
        return links["gm"], "Keep the gm link to yourself: it shows every secret."
    desk.write_shortcut(shortcut := shortcut_for(request.path), links["gm"])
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
