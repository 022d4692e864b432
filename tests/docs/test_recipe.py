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

IMPORTS = """
from projections.table.wording import ended, named
from projections.table.seats import OWN_PC
"""
TAB_AND_OFFERS = """
from pathlib import Path
from journal.engine.follower import Follower
from journal.moves.catalog import offered
from journal.terminal.shell_completion import choices
from projections.table.seats import Seat
(follower := Follower(Path("fatelog.db"), SCREEN)).look()
print(*(each.value for each in choices([], "toa") + choices(["toast"], "wr")))
print(*offered(follower.table, Seat.named("Jo"), "toast"))
"""


def test_a_move_added_by_the_recipe_is_known_everywhere(tmp_path):
    for package in ("events", "projections", "journal"):
        shutil.copytree(ROOT / package, tmp_path / "source" / package)
    recipe = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Adding a move")[2]
    for name, code in re.findall(r"^\d\. [^`]*`(\S+\.py)`.*?```python\n(.*?)```", recipe, re.DOTALL | re.MULTILINE):
        with (tmp_path / "source" / name).open("a", encoding="utf-8") as file:
            file.write(IMPORTS * (not name.startswith("events")) + textwrap.dedent(code))

    def run(*command, stdin=""):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "source")}
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", env=environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(*PROGRAM, "run", "-", stdin=CAST)
    shutil.copy("fatelog.db", "other.db")
    run(*PROGRAM, "--file", "other.db", "run", "-", stdin="npc Ghost\ntoast ghost: To us.\namend 8: To rain.")
    lines = ["place Mill", "merge other.db", "help toast", "search toast", "recap", "edit --output e.txt"]
    *_, help, found, recap, _ = map(json.loads, run(*PROGRAM, "--json", "live", stdin="\n".join(lines)).splitlines())

    assert "toast WHO[: WORDS]" in help["text"] and [each["kind"] for each in help["fields"]] == ["entry", "words"]
    assert [each["text"] for each in found["moves"]] == ["A toast from Ghost.\nTo rain."]
    assert "To rain.\n\n> A new place: **Mill**. Enter **Ghost**. A toast from Ghost." in recap["text"]
    assert "9| toast Ghost: To rain." in Path("e.txt").read_text("utf-8")
    assert run(sys.executable, "-c", TAB_AND_OFFERS) == "toast wren\ntoast wren\n"
