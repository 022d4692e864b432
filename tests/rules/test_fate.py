"""Fate's own rules. The figures are those of the SRDs' worked examples, with our names."""

import pytest

from tests.support.fate import RULES, sheet_of
from tests.support.harness import CAST, tab


def playing(blank, rules, script=""):
    return blank.given(CAST.replace("--gm Ada", f"--gm Ada --rules {rules}") + script)


@pytest.fixture(params=RULES)
def fate(blank, request):
    return playing(blank, request.param)


def boxes(journal, name, track=0):
    return "".join(
        "x" if box["marked"] else str(box["value"]) for box in sheet_of(journal, name)["stress"][track]["boxes"]
    )


def points(journal):
    return journal.points["Wren"], journal.points["Osric"], journal.table["gm_points"]


def test_the_rules_hold_until_changed(journal):
    assert journal.given("session --rules core\n> So.\nsession").table["rules"] == "core"
    table = journal.given("> So.\nsession --rules light").table
    assert (table["rules"], table["gm_points"], table["characters"][0]["stress"]) == ("light", None, [])


@pytest.mark.parametrize(
    "line",
    ["hit wren 1", "concede wren", "outcome --cost", "invoke osric honest --for wren", "compel wren debt --by osric"],
)
def test_the_light_rules_have_none_of_it(journal, line):
    journal.given("roll wren ---- vs 2").refuses(line, "illegal", "plays the light rules")


def test_an_aspect_helps_only_when_invoked(fate):
    fate.refuses("roll wren knows the river vs 2", "illegal", "Knows the River", "only when it is invoked")


@pytest.mark.parametrize(
    ("difficulty", "result", "style"),
    [(4, "failure", False), (3, "tie", False), (1, "success", False), (0, "success", True)],
)
def test_a_result_is_counted_in_shifts(fate, difficulty, result, style):
    roll = fate.given(f"roll wren +++0 vs {difficulty}").table["roll"]
    assert (roll["result"], roll["shifts"], roll["style"]) == (result, 3 - difficulty, style)


def test_the_odds_count_ties_and_style(fate):
    odds = fate.json("odds", "wren", "vs", "0")
    assert [round(odds[key] * 81) for key in ("chance", "tie", "style")] == [31, 19, 5]


def test_an_aspect_is_paid_for_once_and_free_invokes_stack(fate):
    fate.given("aspect scene Smoke --invokes 2\nroll wren 0000 vs 0\ninvoke wren smoke")
    fate.refuses("invoke wren smoke --reroll", "illegal", "once in this roll", "--free")
    fate.refuses("invoke osric smoke --for wren", "illegal", "once in this roll")
    assert fate.given("invoke wren smoke --free\n" * 2).table["roll"]["shifts"] == 6
    fate.refuses("invoke wren smoke --free", "illegal", "no free invoke")
    assert (*points(fate), fate.table["pool"]) == (2, 3, 2, 0)


def test_an_invoke_helps_or_hinders_anothers_roll(fate):
    roll = fate.given("roll wren 0000 vs 1\ninvoke osric honest --for wren\ni heron sees --against wren").table["roll"]
    assert (roll["sides"][0]["total"], roll["difficulty"], points(fate)) == (2, 3, (3, 2, 1))
    roll = fate.given("roll wren 0000 vs keeper 0000\ninvoke osric honest --against keeper").table["roll"]
    assert [side["total"] for side in roll["sides"]] == [2, 0]
    fate.refuses("invoke osric customs --against keeper --reroll", "illegal", "cannot reroll")


def test_a_failure_or_a_tie_may_succeed_at_a_cost(fate):
    fate.given("roll wren 0000 vs -1").refuses("outcome --cost", "illegal", "no cost")
    for difficulty in (0, 2):
        assert "at a cost" in fate.given(f"roll wren 0000 vs {difficulty}").say("outcome --cost: It gives, loudly.")
        assert fate.table["roll"]["cost"]
    assert fate.text("recap").count("at a cost") == 2


@pytest.mark.parametrize("ending", ["turn --end", "scene Later", "end", "session"])
def test_a_hostile_invoke_is_owed_until_the_conflict_ends(fate, ending):
    fate.given("roll heron 0000 vs wren 0000\ninvoke heron debt")
    assert (sheet_of(fate, "Wren")["owed"], points(fate)) == (1, (3, 3, 1))
    assert (sheet_of(fate.given(ending), "Wren")["owed"], fate.points["Wren"]) == (0, 4)


def test_nothing_is_owed_for_a_free_invoke_or_a_friends(fate):
    fate.given("aspect wren Blinded --invokes 1\nroll heron vs wren\ni heron blinded --free\ni osric debt --for wren")
    assert sheet_of(fate, "Wren")["owed"] == 0


def test_npcs_spend_from_the_gms_pool(fate):
    fate.given("aspect scene Fog / Rain\nroll heron vs 9\ninvoke heron fog\ninvoke heron rain")
    fate.refuses("invoke heron sees", "illegal", "The GM's pool has no fate points")
    assert fate.given("give gm pool").table["gm_points"] == 1
    assert fate.given("pc Tam\nscene Later").table["gm_points"] == 3


@pytest.mark.parametrize(("rules", "pool"), [("condensed", 3), ("core", 2), ("accelerated", 2)])
def test_only_condensed_carries_a_hostile_invoke_of_an_npc(blank, rules, pool):
    assert playing(blank, rules, "roll wren vs heron\ninvoke wren sees\nscene Later").table["gm_points"] == pool


@pytest.mark.parametrize(
    ("rules", "hits", "pool"),
    [
        ("condensed", "hit heron 4 --moderate Cut", 6),
        ("core", "hit heron 2 --mild Cut\nhit heron 4 --moderate Limp", 7),
    ],
)
def test_an_npcs_concession_joins_the_next_scenes_pool(blank, rules, hits, pool):
    playing(blank, rules, f"pc Tam\npc Kit\n{hits}\nconcede heron\nturn --end\nretire heron\nend\nsession\nscene Two")
    assert blank.table["gm_points"] == pool
    assert blank.given("scene Three").table["gm_points"] == 4


def test_a_session_starts_at_refresh_or_at_what_is_held(fate):
    fate.given("sheet wren --refresh 2\ngive gm wren 2\ngive osric gm 2\nsession")
    assert points(fate)[:2] == (5, 3)
    assert points(fate.given("> So.\ngive wren gm 5\nsession --points 4"))[:2] == (2, 4)


def test_a_refresh_that_is_set_before_play_holds_at_once(blank):
    assert blank.given("new T --rules core\npc Wren\nsheet wren --refresh 1").points["Wren"] == 1


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("compel wren debt", (4, 3, 2)),
        ("compel wren debt --refused", (2, 3, 2)),
        ("compel wren debt --by osric", (4, 2, 2)),
        ("compel wren debt --by wren", (4, 3, 2)),
        ("compel heron sees --by wren", (2, 3, 3)),
        ("compel heron sees --by wren --refused", (2, 3, 1)),
    ],
)
def test_a_compel_moves_points_and_no_total(fate, line, after):
    assert points(fate.given(f"roll wren 0000 vs 0\n{line}")) == after
    assert fate.table["roll"]["shifts"] == 0


def test_what_a_compel_may_not_do(fate):
    fate.refuses("compel osric honest --by wren --refused", "forbidden", "Jo may not", seat="Jo")
    fate.refuses("compel wren debt --by osric", "forbidden", "Jo may not", seat="Jo")
    fate.given("give wren gm 3").refuses("compel wren debt --refused", "illegal", "To refuse a compel costs one")
    fate.given("aspect wren Dizzy --boost").refuses("compel wren dizzy", "illegal", "boost")


@pytest.mark.parametrize(
    ("rules", "physique", "will", "tracks"),
    [
        ("core", 3, 1, ["1234", "123"]),
        ("core", 2, 0, ["123", "12"]),
        ("condensed", 0, 2, ["111", "1111"]),
        ("condensed", 3, 5, ["111111", "111111"]),
        ("accelerated", 4, 4, ["123"]),
    ],
)
def test_tracks_follow_physique_and_will(blank, rules, physique, will, tracks):
    playing(blank, rules, f"sheet wren Physique {physique} / Will {will}")
    assert [boxes(blank, "Wren", at) for at in range(len(sheet_of(blank, "Wren")["stress"]))] == tracks


def test_a_fight_with_one_point_boxes(blank):
    playing(blank, "condensed", "sheet wren Athletics 3\nsheet heron Fight 2")
    assert boxes(blank.given("roll heron fight 00++ vs wren athletics 000-\nhit wren"), "Wren") == "xx1"
    blank.given("roll heron fight 00++ vs wren athletics --00\ninvoke heron sees")
    blank.refuses("hit wren", "illegal", "5 shifts", "`hit wren --moderate ASPECT`", "`hit wren --out`")
    wren = sheet_of(blank.given("hit wren --moderate Torn Side: It bites."), "Wren")
    assert (boxes(blank, "Wren"), wren["consequences"]) == ("xxx", [{"severity": "moderate", "aspect": "Torn Side"}])
    blank.given("roll heron total=8 vs wren total=-1").refuses("hit wren --mild A --severe B", "illegal", "leaves 1")
    assert sheet_of(blank.given("hit wren --out"), "Wren")["out"] is True


def test_a_hit_marks_the_smallest_box_that_is_enough(blank):
    playing(blank, "core", "sheet wren Physique 3\nhit wren 1\nhit wren 3")
    assert boxes(blank.given("hit wren 3"), "Wren") == "x2xx"
    blank.refuses("hit wren 3", "illegal", "`hit wren 3 --mild ASPECT`")
    assert boxes(blank.given("hit wren 1 --mental"), "Wren", 1) == "x2"


@pytest.mark.parametrize(("taken", "track"), [("--severe Broken", "12"), ("--moderate Cut", "1x")])
def test_two_ways_to_take_six_shifts(blank, taken, track):
    assert boxes(playing(blank, "core", f"hit wren 6 {taken}"), "Wren") == track


def test_a_second_mild_slot_is_for_its_own_kind_of_hit(blank):
    playing(blank, "core", "sheet wren Physique 5\nhit wren 2 --mild Bruised\nhit wren 2 --mental --mild Rattled")
    blank.refuses("hit wren 2 --mild Cut", "illegal", "no free slot")
    blank.given("aspect wren bruised --drop").refuses("hit wren 2 --mental --mild Shy", "illegal", "no free slot")
    blank.say("hit wren 2 --mild Cut")


def test_accelerated_has_no_extreme_consequence(fate):
    if fate.table["rules"] == "accelerated":
        fate.refuses("hit wren 8 --extreme One Eye", "illegal", "no extreme")
    else:
        fate.given("hit wren 8 --extreme One Eye").refuses("hit wren 8 --extreme One Leg", "illegal", "no free slot")


def test_a_minor_npc_has_one_track_and_no_consequences(fate):
    assert boxes(fate.given("sheet heron --stress 1\nhit heron 1 --mental"), "Heron") == "x"
    fate.refuses("hit heron 2 --mild Cut", "illegal", "no slots", "Nothing can absorb it")
    assert (
        len(sheet_of(fate.given("sheet heron --mental 2 --consequences 1\nhit heron 2 --mild Cut"), "Heron")["stress"])
        == 2
    )


def test_a_hit_settles_its_roll_which_still_takes_its_outcome(fate):
    fate.refuses("hit wren", "illegal", "has not rolled")
    fate.given("roll heron +000 vs wren 0000").refuses("hit heron", "illegal", "did not lose")
    for line in ("invoke wren debt", "assist osric wren"):
        fate.given("hit wren").refuses(line, "illegal", "can no longer change")
        fate.given("undo")
    fate.given("hit wren\noutcome: It stings.").refuses("hit wren", "illegal", "has taken the hit")
    assert boxes(fate.given("roll heron +000 vs osric 0000\noutcome: Ow.\nhit osric"), "Osric").startswith("x")


def test_a_consequence_is_an_aspect_that_is_healed_as_one(fate):
    fate.given("hit wren 2 --mild Broken Arm\nscene Later\nrename wren arm --to Arm in a Sling")
    assert fate.table["free_invokes"] == [{"aspect": "Arm in a Sling", "count": 1, "boost": False}]
    assert sheet_of(fate, "Wren")["consequences"] == [{"severity": "mild", "aspect": "Arm in a Sling"}]
    assert "*Arm in a Sling* (mild)" in fate.text("recap").partition("Where things stand")[2]
    assert (sheet_of(fate.given("aspect wren sling --drop"), "Wren")["consequences"], fate.table["free_invokes"]) == (
        [],
        [],
    )


def test_a_concession_counts_the_consequences_of_this_conflict(fate):
    fate.given("hit wren 2 --mild Old\nscene Two\nhit wren 4 --moderate New\nconcede wren")
    assert (sheet_of(fate, "Wren")["owed"], fate.points["Wren"]) == (2, 3)
    fate.refuses("hit wren 1", "illegal", "out until the scene ends")
    assert (sheet_of(fate.given("turn --end"), "Wren")["out"], fate.points["Wren"]) == (True, 5)
    assert sheet_of(fate.given("scene Three"), "Wren")["out"] is False
    fate.refuses("concede", "illegal", "No Dilemma", "concede WHO")


def test_a_fight_goes_on_after_a_cliffhanger(fate):
    fate.given("turn heron\nroll heron 0000 vs wren +000\ninvoke heron debt\nhit wren\nconcede osric")
    before = fate.table
    after = fate.given("end --cliffhanger\nsession").table
    assert all(after[key] == before[key] for key in ("characters", "turn", "gm_points"))
    assert "x" not in boxes(fate.given("turn --end"), "Wren")


def test_a_changed_roll_changes_its_hit_or_is_refused_by_name(blank):
    playing(blank, "condensed", "sheet heron Fight 1\nroll heron fight 0000 vs wren 0000\nhit wren")
    assert "3 stress" in blank.say("amend 7 sheet heron Fight 3")
    assert boxes(blank, "Wren") == "xxx"
    blank.refuses("amend 7 sheet heron Fight 4", "illegal", "Move 9", "cannot absorb")
    blank.refuses("amend 8 roll heron fight 0000 vs wren ++++", "illegal", "Move 9", "must have lost")


def test_a_struck_hostile_invoke_is_not_paid_later(fate):
    fate.given("roll heron 0000 vs wren 0000\ninvoke heron debt\nscene Later\nstrike 8")
    assert points(fate) == (3, 3, 2)


@pytest.mark.parametrize(
    ("roll", "lines"),
    [
        ("wren ++00 vs heron 0000", ["hit heron", "aspect heron ASPECT --invokes 1"]),
        ("wren +++0 vs 0", ["aspect scene ASPECT --invokes 2", "aspect wren ASPECT --boost"]),
        ("wren 0000 vs 0", ["aspect wren ASPECT --boost", "outcome wren --cost: WORDS"]),
        ("heron ++++ vs wren 0000", ["invoke wren ASPECT [--reroll]", "hit wren --mild ASPECT"]),
    ],
)
def test_the_reply_offers_what_can_follow(fate, roll, lines):
    assert set(lines) <= set(fate.type(f"roll {roll}")["next"])


def test_a_player_is_offered_only_what_they_may_do(fate):
    assert fate.type("roll wren ++00 vs heron 0000", "Jo")["next"] == [
        "aspect scene ASPECT --invokes 1",
        "outcome: WORDS",
    ]


def test_tab_knows_skills_and_stunts(blank):
    table = playing(blank, "core", "sheet wren Fight 2\nstunt wren Deep Lungs +2").whole_table
    assert tab(table, "roll wren ") == ["fight", "lungs", "vs"]
    assert (tab(table, "roll wren ath"), tab(table, "roll wren fight ")) == (["athletics"], ["lungs", "vs"])
    assert (tab(table, "sheet wren pro"), tab(table, "stunt wren l")) == (["provoke"], ["lungs"])


def test_stats_and_the_vault_know_sheets(fate, tmp_path):
    fate.given("sheet wren Wit 2\nroll wren wit vs 1\nhit wren 3 --mild Cut\nconcede wren")
    stats = fate.json("stats")
    assert stats["skills"] == [{"name": "Wren Alder", "skill": "Wit", "rolls": 1}]
    assert stats["harm"] == [
        {"name": "Wren Alder", "hits": 1, "shifts": 3, "consequences": 1, "taken_out": 0, "concessions": 1}
    ]
    fate.text("recap", "--format", "obsidian", "--output", "vault")
    note = (tmp_path / "vault" / "PCs" / "Wren Alder.md").read_text("utf-8")
    assert "## Skills\n\n- Wit +2" in note and "- *Cut* (mild)" in note


def test_a_retyped_session_keeps_its_rules(journal):
    assert journal.given("session --rules core\namend 7 session Better").table["rules"] == "core"
    assert journal.given("amend 7 session --rules light").table["rules"] == "light"


@pytest.mark.parametrize(("more", "track"), [("+1", "xxx"), ("-1", "x11"), ("-3", "111")])
def test_a_weapon_or_armour_changes_the_rolls_shifts(blank, more, track):
    assert boxes(playing(blank, "condensed", f"roll heron ++00 vs wren 0000\nhit wren {more}"), "Wren") == track
    blank.refuses("hit wren", "illegal", "has taken the hit")


def test_the_hit_that_is_offered_fits_the_skill(blank):
    assert "hit wren --mental" in playing(blank, "core").type("roll heron provoke +000 vs wren will 0000")["next"]
    assert "add --mental" in blank.say("hit wren")
    assert "hit" not in str(blank.type("roll heron fight -000 vs wren 0000")["next"])


def test_a_likely_oversight_is_pointed_out(fate):
    assert "was named for Wren Alder" in fate.given("sheet wren Wit 2\naspect scene Fog --invokes 1").say(
        "roll wren vs 2"
    )
    assert "has a free invoke" in fate.say("invoke wren fog")
