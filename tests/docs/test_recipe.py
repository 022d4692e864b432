"""The architecture page's recipe for a move, followed in a copy of the source."""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

from tests.support.harness import CAST, PROGRAM, ROOT

TAB_AND_OFFERS = """
from pathlib import Path
from journal.engine.follower import Follower
from journal.moves.catalog import offered
from journal.terminal.shell_completion import choices
from projections.table.seats import SCREEN, Seat
(follower := Follower(Path("fatelog.db"), SCREEN)).look()
print(*(each.value for each in choices([], "moo") + choices(["mood"], "wr")))
print(*offered(follower.table, Seat.named("Jo"), "mood"))
"""
PAGES = """
from pathlib import Path
from events.store.store import Store
from journal.web.moment import Moment
from journal.web.room import Room
from projections.table.seats import Seat

store = Store.open(Path("fatelog.db"))
for seat in ("gm", "Jo"):
    print(Moment(store, store.last(), Room(Path("room.json"))).for_page(Seat.named(seat)).decode())
"""


def test_a_secret_move_added_by_the_recipe_is_known_everywhere(tmp_path):
    for package in ("events", "projections", "journal"):
        shutil.copytree(ROOT / package, tmp_path / "source" / package)
    recipe = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Adding a move")[2]
    steps = re.findall(r"^\d\. [^`]*`(\S+\.py)`.*?```python\n(.*?)```", recipe, re.DOTALL | re.MULTILINE)
    assert len(steps) == 3
    for name, code in steps:
        with (tmp_path / "source" / name).open("a", encoding="utf-8") as file:
            file.write(textwrap.dedent(code))

    def run(*command, stdin=""):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "source")}
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", env=environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def live(*lines, seat="gm"):
        answers = run(*PROGRAM, "--as", seat, "--json", "live", stdin="\n".join(lines)).splitlines()
        assert not any("error" in json.loads(answer) for answer in answers), answers
        return answers

    run(*PROGRAM, "run", "-", stdin=CAST)
    shutil.copy("fatelog.db", "other.db")
    run(*PROGRAM, "--file", "other.db", "run", "-", stdin="npc Ghost\nmood ghost Calm\nmood ghost Furious --secret")
    run(*PROGRAM, "place", "Mill")
    run(*PROGRAM, "merge", "other.db")

    views = ["table", "who ghost", "search mood", "recap"]
    assert all("Furious" in answer for answer in live(*views, "prep"))
    assert all("Calm" in answer and "Furious" not in answer for answer in live(*views, seat="Jo"))
    assert json.loads(live("table")[0])["characters"][-1]["secret_traits"] == ["mood"]
    assert "Mood: Furious (secret)" in run(*PROGRAM, "table", "--gm") and "Mood: Calm" in run(*PROGRAM, "who", "ghost")
    gms, players = (json.loads(page)["entries"][-1] for page in run(sys.executable, "-c", PAGES).splitlines())
    assert gms["traits"] == [{"label": "Mood", "text": "Furious", "is_secret": True}]
    assert players["traits"] == [{"label": "Mood", "text": "Calm", "is_secret": False}]
    assert "10| mood Ghost / Furious --secret" in run(*PROGRAM, "edit", "--gm", "--output", "-")

    live("amend 10 mood ghost Livid", "reveal 10")
    assert all("Livid" in answer for answer in live(*views, seat="Jo")) and "Livid" not in live("prep")[0]
    run(*PROGRAM, "recap", "--format", "obsidian", "--output", "vault")
    assert "## Mood\n\n- *Livid*" in Path("vault/NPCs/Ghost.md").read_text("utf-8")
    run(*PROGRAM, "verify")
    assert run(sys.executable, "-c", TAB_AND_OFFERS) == "mood wren\nmood wren MOOD\n"
