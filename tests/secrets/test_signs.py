"""One classifier finds signs of secrecy, in typed lines, forms and notes. However a label is dressed, it hides."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal.commands.notes import reading
from journal.commands.notes.embeds import Embeds, Vault
from journal.commands.notes.inline import Inline
from journal.commands.notes.passages import moves_of
from journal.engine.attachments import Attachments
from journal.syntax.lookups import characters
from journal.web.sent import Sent, line_from
from projections.table.state import Table
from projections.text.secrecy.signs import Sign, nobody, sign_in
from tests.support.harness import masked
from tests.support.pictures import drawn

WISH = "meant to be secret"
LABELS = [
    *("secret", "secrets", "spoiler", "spoilers", "private", "confidential", "top secret", "secret notes"),
    *("GM only", "DM only", "GM notes", "GM's notes", "GM eyes only", "for the GM only", "Game Master notes"),
    *("not for players", "players don't know", "don't tell the players"),
]
PAIRS = [
    *(("", ""), ("**", "**"), ("*", "*"), ("_", "_"), ("__", "__"), ("~~", "~~"), ("==", "=="), ("`", "`")),
    *(("[", "]"), ("(", ")"), ("{", "}"), ("{{", "}}"), ("<<", ">>"), ("【", "】"), ("«", "»"), ('"', '"')),
    *(("--- ", " ---"), ("=== ", " ==="), ("*** ", " ***"), ("!! ", " !!"), ("~ ", " ~"), ("// ", ""), ("🔒 ", "")),
    *(("<b>", "</b>"), ("<u>", "</u>"), ("", "!"), ("", ":"), ("", "."), ("", "…"), ("", " ↓"), ("⚠️ ", " ⚠️")),
]
CASES = [str, str.lower, str.upper, str.title, str.capitalize]
PROSE = [
    "They find a secret door.",
    "The GM laughs.",
    "The GM only smiles, and the GM notes it down.",
    "Whisper Hollow: a village.",
    "Secret doors line the hall.",
    "They find a *secret* door.",
    "It is no secret: everyone knows.",
    "He tells her a dark secret: she is his sister.",
    "They meet in private.",
    "The cargo is top-secret.",
    "Hidden, she waits.",
    "Secretly, she pockets the key.",
    "Private Hale salutes.",
    "The room is small, private and quiet.",
    "The secretary takes notes.",
    "The party doesn't know the way.",
    "She keeps the toll secret.",
    '"Private!" the sergeant roars.',
    "Secrets, lies and debts fill the town.",
    "Staff only: the sign is plain.",
    "<b>Run</b>! They run.",
    "See https://example.org/private/map#secret for it.",
]


def dress(label, pairs, case):
    for before, after in pairs:
        label = f"{before}{label}{after}"
    return case(label)


DRESSED = st.builds(
    dress, st.sampled_from(LABELS), st.lists(st.sampled_from(PAIRS), max_size=2), st.sampled_from(CASES)
)
PLACES = [
    "Before.\n\n{}\n\nZZ did it.\n\nSo did ZZ.",
    "Before.\n{}\nZZ did it.",
    "Before.\n\n- {}\n\nZZ did it.",
    "Before.\n\n| {} |\n|-|\n\nZZ did it.",
    "Before.\n\n## {}\n\nZZ did it.\n\n### Deeper\n\nZZ too.",
    "Before.\n\n{}\n\n## ZZ\n\nZZ did it.",
    "Before.\n\n{}: ZZ did it.\nAnd ZZ.\n\n- ZZ",
    "Before. {}: ZZ did it.",
    "Before.\n\n{} - ZZ did it.",
    "Before.\n\nZZ did it ({}).",
    "Before.\n\nHe smiles [{}: ZZ did it].",
    "Before.\n\n- {}\n  - ZZ\n\n  ZZ too",
    "Before.\n\n> {}\n> ZZ\n>\n> ZZ too",
    "Before.\n\n> [!note] {}\n> ZZ\n>\n> ZZ too",
    "Before.\n\n| Name | {} |\n|-|-|\n| Bob | ZZ |",
]


def public(text):
    inline = Inline({}, Embeds(Path(), Vault(Path()), Attachments()))
    sessions = reading.read("x.md", text, inline, Table(), [])
    asks = [told.ask for each in sessions for told in moves_of(each.blocks, each.secrets, characters(Table()))]
    assert "ZZ" not in text or "ZZ" in str(asks), "nothing is lost"
    return str([each.title for each in sessions] + [ask for ask in asks if not ask.is_hidden])


@settings(max_examples=1500)
@given(DRESSED, st.sampled_from(PLACES))
def test_nothing_under_a_label_is_public_however_it_is_dressed(label, place):
    shown = public(place.format(label))
    assert "ZZ" not in shown
    assert "Before." in shown or not place.startswith("Before.\n\n")


@given(
    st.sampled_from(LABELS),
    st.sampled_from(["<!-- {} -->", "%%{}%%", "%% {} %%", "||{}||", "(GM: {})"]),
    st.sampled_from(["Before.\n\n{}\n\nZZ did it.", "Before.\n\n## ZZ {}\n\nZZ did it.", "Before.\n\nZZ did it. {}"]),
)
def test_a_comment_that_is_only_a_label_hides_what_it_labels(label, comment, place):
    shown = public(place.format(comment.format(label)))
    assert "ZZ" not in shown and "Before." in shown


@pytest.mark.parametrize(
    "text",
    [
        *(f"{tags}\n\n# ZZ\n\n## ZZ\n\nZZ." for tags in ("Tags: #npc #secret", "tags:: secret", "**Audience:** GM")),
        *(f"# Session 3\n\n## ZZ\n{tags}\n\nZZ.\n\n### ZZ" for tags in ("#secret", "Visibility: GM only")),
        *(f"---\n{line}\n---\nZZ." for line in ("player_visible: false", "access:\n  players: false", "dm: only")),
        *(f"{lead}: ZZ." for lead in ("GM reminder", "**Secret motive", "Hidden agenda", "Private message to Wren")),
        *(
            f"Rain.\n\n{banner}\n\nZZ."
            for banner in ("PLAYERS STOP READING HERE", "Players, do not read past this point")
        ),
        *("## For my eyes only\nZZ.", "## Secret plot\nZZ.", "ZZ lies (secret until session 5)."),
    ],
)
def test_other_ways_to_label_a_passage(text):
    assert "ZZ" not in public(text)


def test_a_roll_call_may_say_who_is_gm():
    assert "ZZ" in public("Present: Ada (GM), Sam, ZZ")


@settings(max_examples=400)
@given(DRESSED, st.sampled_from(["{}: he lies", "He smiles. {} - he lies", "he lies ({})", "he lies [{}]", "{}"]))
def test_typed_words_with_a_label_have_a_sign(label, place):
    assert sign_in(place.format(label), nobody)


@given(st.lists(st.sampled_from(PROSE), min_size=1, max_size=4), st.sampled_from([" ", "\n", "\n\n", "\n- "]))
def test_prose_with_the_same_words_stays_public(sentences, gap):
    text = gap.join([*sentences, "ZZ."])
    assert sign_in(text, nobody) is Sign.NO
    inline = Inline({}, Embeds(Path(), Vault(Path()), Attachments()))
    (session,) = reading.read("x.md", f"# The Secret Stair\n\n{text}", inline, Table(), [])
    assert not any(told.ask.is_hidden for told in moves_of(session.blocks, session.secrets, characters(Table())))
    assert session.title == "The Secret Stair"


@pytest.mark.parametrize(
    ("text", "sign"),
    [("he lies --secret", Sign.SURE), ("a ||b||", Sign.SURE), ("a >!b!<", Sign.SURE), ("GM: b", Sign.DOUBTFUL)],
)
def test_markup_is_sure_and_a_label_is_doubtful(text, sign):
    assert sign_in(text, nobody) is sign


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("> The keeper smiles (GM: he is forged)", "note The keeper smiles (GM: he is forged)"),
        ("about keeper: he is forged #secret", "about keeper --secret: he is forged"),
        ("about keeper: he is forged (players don't know)", "about keeper --secret: he is forged"),
        ("picture forged.png: for the GM only", "picture forged.png --secret"),
        ("picture forged-gm.png", "picture forged-gm.png --secret"),
        ("npc secret forged", "npc forged --secret"),
        ("npc Forged Secret", "npc Forged --secret"),
        ("npc hidden Forged", "npc Forged --secret"),
        ("> Only Wren sees this: forged", "note Only Wren sees this: forged"),
        ("npc Forged [GM only]", "npc Forged --secret"),
        ("aspect wren secret forged", "aspect wren forged --secret"),
        ("thread secret the keeper is forged", "thread the keeper is forged --secret"),
        ("tell Whisper Wern: forged", "note Whisper Wern: forged"),
        ("tell Whisper Jo: forged", "note Whisper Jo: forged"),
        ("tell Whisper to Dee: forged", "note Whisper to Dee: forged"),
        ("tell Osric only: forged", "note Osric only: forged"),
        (">! forged", "note >! forged"),
        ("> We eat. ||forged||", "note We eat. ||forged||"),
    ],
)
def test_a_typed_line_with_a_sign_is_refused_with_the_secret_line_as_its_fix(journal, line, fix):
    drawn("forged.png"), drawn("forged-gm.png")
    journal.refuses(line, "invalid", WISH)
    assert journal.type(line)["error"]["fix"] == fix
    assert masked(line, journal.path) or "-gm.png" in line


@pytest.mark.parametrize(
    "line", ["scene NPC secrets", "session GM notes", "thread GM: he lies", "amend 7: Whisper Wren: run"]
)
def test_a_title_or_a_correction_with_a_sign_is_refused(journal, line):
    journal.given("> Rain.").refuses(line, "invalid", WISH)


@pytest.mark.parametrize(
    "line",
    [
        *("scene The Secret Stair", "tell Whisper Hollow: a village.", 'npc "Mole Secret"', "place Secret Cove"),
        *("aspect wren Keeps Secrets", "aspect scene Hidden", "npc Private Hale", "give wren gm: Thanks."),
    ],
)
def test_an_ordinary_line_with_those_words_is_played(journal, line):
    assert not masked(line, journal.path)
    journal.say(line)


@pytest.mark.parametrize(
    "line",
    [
        "todo stat up the cutter",
        "remember hale is lying",
        "they dont know hale is dead",
        "dee only: you hunger",
        "for dee: you hunger",
        "Secretly Hale is the killer.",
    ],
)
@pytest.mark.parametrize("seat", [None, "Jo"])
def test_the_gm_thinking_aloud_is_never_offered_as_story(journal, line, seat):
    assert journal.type(line, seat)["error"].get("fix") in (None, f"note {line}")


@pytest.mark.parametrize(
    ("command", "values", "is_wish"),
    [
        ("tell", {"words": "He smiles (GM: he lies)"}, True),
        ("npc", {"name": "Mole Secret"}, True),
        ("npc", {"name": "Mole", "aspects": ["Spy #secret"]}, True),
        ("scene", {"title": "NPC secrets"}, True),
        ("aspect", {"who": 2, "aspects": ["Hidden"]}, False),
        ("scene", {"title": "The Secret Stair"}, False),
    ],
)
def test_a_form_is_judged_as_a_typed_line_is(command, values, is_wish):
    assert bool(line_from(Sent(command=command, values=values)).refusal) == is_wish


@pytest.mark.parametrize("line", ["say @The Drowned Man: hello", "roll wren vs @Drowned", "npc the drowned man"])
def test_whoever_sees_a_secret_npc_cannot_give_it_a_public_twin(journal, line):
    journal.given("npc The Drowned Man --secret").refuses(line, "invalid", "still secret", "`reveal 7`", seat="gm")
    assert "secret" not in journal.say(line)


def test_a_line_that_names_a_secret_is_not_offered_as_story(journal):
    line = "The Drowned Man is behind it all."
    assert journal.type(line)["error"]["fix"] == f"> {line}"
    assert "fix" not in journal.given("npc The Drowned Man --secret").type(line)["error"]
