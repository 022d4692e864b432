"""Given a stacked deal, when a card move is typed, then these events follow."""

import pytest

from events.types import dilemma as e

# The GM holds 2S and 6S; the layers, cheapest first, are 3S, 4S and 5S; then come 7S, 8S and AS.
GM_DECK = "2S 3S 4S 5S 6S 7S 8S AS"
# AC, then 8C, draws these eight.
RICH = "8C AH 2H 3H 4H 5H 6H 7H 2C"


def deal(journal, deck, *moves, rules=""):
    return journal.given("\n".join([f'dilemma Cross {rules} --deck "{deck}" --gm-deck "{GM_DECK}"', *moves]))


def rich(journal, *moves, rules=""):
    return deal(journal, RICH, "complicate 6S", "play AC", "play 8C", *moves, rules=rules)


def drawn(seat, cards):
    return e.CardsDrawn(seat=seat, cards=tuple(cards.split()))


def discarded(cards, **how):
    return e.CardsDiscarded(cards=tuple(cards.split()), **how)


GM_TURN = e.TurnPassed(to="gm")


def test_the_set_up(journal):
    assert deal(journal, "").game == {
        "goal": "Cross",
        "status": "playing",
        "turn": "gm",
        "exhausted": False,
        "layers": [{"cost": 5, "progress": 0}, {"cost": 4, "progress": 0}, {"cost": 3, "progress": 0}],
        "complications": [],
        "hand": ["AC"],
        "hand_size": 1,
        "deck_size": 23,
        "discard_size": 0,
        "removed_size": 0,
        "gm_hand": ["2S", "6S"],
        "gm_hand_size": 2,
        "gm_deck_size": 3,
    }


def test_the_house_rules_of_the_deal(journal):
    game = journal.given("dilemma Cross --suit clubs --layers 2 --rising --extra 2 --deck 3H 4S").game
    assert (game["hand"], [layer["cost"] for layer in game["layers"]]) == (["AS", "3H", "4S"], [3, 4])
    assert {card[1] for card in game["gm_hand"]} == {"C"}


def test_a_game_needs_no_cast_or_gm_and_only_one_runs(blank):
    blank.given("new T\ndilemma One").refuses("dilemma Two", "illegal", "concede")


def test_a_game_spans_scenes_and_sessions(journal):
    before = rich(journal).game
    assert journal.given("scene Next\nend\nsession").game == before


@pytest.mark.parametrize(
    ("stack", "reason"),
    [
        ("--deck AC", "other than their black Ace"),
        ("--deck 2S", "--deck takes the Player's cards"),
        ('--deck "2H 2H"', "each once"),
        ("--gm-deck 2C", "--gm-deck takes cards of the GM's suit"),
        ("--deck 2H --physical", "cannot stack a real deck"),
    ],
)
def test_an_impossible_stack(journal, stack, reason):
    journal.refuses(f"dilemma Cross {stack}", "invalid", reason)


def test_the_gm_plays_the_highest_card_unless_told(journal):
    assert deal(journal, "").when("complicate") == [e.ComplicationPlayed(card="6S"), e.TurnPassed(to="player")]
    assert journal.given("undo\ncomplicate 2s").game["complications"] == [{"card": "2S", "progress": 0}]


def test_the_gm_cannot_play_another_card_and_the_refusal_is_the_same_wherever_it_is(journal):
    deal(journal, "")
    reason = "The GM cannot play that card"
    assert len({journal.refuses(f"complicate {card}", "illegal", reason) for card in ("3S", "7S", "2H")}) == 1


def test_each_plays_in_their_own_turn(journal):
    deal(journal, "").refuses("play AC", "illegal", "GM's turn")
    journal.given("complicate").refuses("complicate", "illegal", "Player's turn")


def test_a_black_card_draws_its_value_and_keeps_the_turn(journal):
    events = deal(journal, "3C 2H 4D 5C", "complicate", "play AC").when("play 3C")
    assert events == [e.FailingPlayed(card="3C"), drawn("player", "2H 4D 5C"), discarded("3C")]


@pytest.mark.parametrize(
    ("play", "reason"),
    [
        ("2C on 6S", "A black card draws"),
        ("2C 2H", "Play it alone"),
        ("8H", "only play from their hand"),
        ("2H on layer", "stands in the way of the layer"),
        ("2H on 2S", "not a Complication on the table"),
    ],
)
def test_a_play_against_the_rules(journal, play, reason):
    rich(journal).refuses(f"play {play}", "illegal", reason)


def test_red_cards_add_up_and_resolving_ends_the_turn(journal):
    assert rich(journal).when("play AH 2H") == [e.ProgressPlayed(cards=("AH", "2H"), on="6S")]
    assert journal.when("play 5H")[1:] == [
        e.ProblemSolved(on="6S", cost=6, excess=2),
        discarded("AH 2H 5H"),
        discarded("6S"),
        GM_TURN,
        drawn("gm", "7S"),
    ]


def test_a_solved_layers_card_is_discarded_unseen_and_excess_carries_nowhere(journal):
    events = rich(journal, "accept").when("play 7H")
    assert events[1:5] == [
        e.ProblemSolved(on="layer", cost=5, excess=2),
        discarded("7H"),
        discarded("5S", face_down=True),
        GM_TURN,
    ]
    assert journal.game["layers"][0] == {"cost": 4, "progress": 0}


def test_accepting_returns_the_card_discards_its_progress_and_keeps_the_turn(journal):
    accepted, shuffled, discard = rich(journal, "play 2H").when("accept")
    assert (accepted, discard) == (e.ComplicationAccepted(card="6S"), discarded("2H"))
    assert (shuffled.seat, sorted(shuffled.cards)) == ("gm", ["6S", "7S", "8S", "AS"])
    journal.refuses("accept", "illegal", "No Complication")


def test_accepting_can_end_the_turn(journal):
    assert rich(journal, "accept", rules="--accept-ends-turn").game["turn"] == "gm"


def test_a_red_ace_flips_the_layer_even_past_a_complication(journal):
    assert rich(journal).when("flip AH") == [
        e.LayerFlipped(ace="AH", card="5S"),
        discarded("AH"),
        GM_TURN,
        drawn("gm", "7S"),
    ]
    journal.given("complicate 2S")
    journal.refuses("play 5H", "ambiguous", "Several Complications stand", "6S", "5S", "2S")
    journal.refuses("accept", "ambiguous", "Several Complications stand", "`accept 6S`")
    assert journal.when("play 5H on 5S")[1] == e.ProblemSolved(on="5S", cost=5, excess=0)


def test_a_flip_discards_the_layers_progress(journal):
    assert rich(journal, "accept", "play 2H").when("flip AH")[1] == discarded("AH 2H")


def test_only_a_red_ace_flips_and_never_the_only_layer(journal):
    rich(journal).refuses("flip 2H", "illegal", "red Ace")
    journal.given("concede\ndilemma Again --layers 1 --extra 1 --deck AD\ncomplicate")
    journal.refuses("flip AD", "illegal", "only layer")


def test_the_last_layer_wins_even_with_the_last_card(journal):
    journal.given("dilemma Cross --layers 1 --deck 3H\ncomplicate\naccept\nplay AC")
    assert journal.when("play 3H")[-1] == e.DilemmaEnded(status="solved")
    assert journal.game["turn"] is None
    journal.refuses("concede", "illegal", "No Dilemma")


def test_an_empty_hand_loses_before_the_gm_draws(journal):
    events = deal(journal, "8H", "complicate", "play AC").when("play 8H")
    assert events[-2:] == [discarded("6S"), e.DilemmaEnded(status="too_complex")]
    assert journal.game["gm_hand_size"] == 1


def test_a_loss_leads_on_and_a_first_card_loss_offers_an_extra_card(journal):
    first = deal(journal, "8H", "complicate", "play AC").say("play 8H")
    assert "quest" in first and "16 times in 23" in first and "--extra 1" in first
    later = deal(journal, "2C 2H 3H", "complicate", "play AC", "play 2C").say("play 2H 3H")
    assert "quest" in later and "--extra" not in later


def test_the_player_may_concede_in_the_gms_turn(journal):
    assert deal(journal, "").when("concede") == [e.DilemmaConceded(), e.DilemmaEnded(status="conceded")]


def test_with_no_card_to_play_the_gms_turn_passes_back(journal):
    deck = "8C 7C 8H 8D 7H 7D 6H 6D 5H 5D 4H 4D 3H 3D 2H 2D"
    deal(journal, deck, "complicate 6S", "play AC", "play 8C", "play 7C", "play 6H", "complicate 7S", "play 7H")
    journal.given("complicate 8S\nplay 8H\ncomplicate 2S\nplay 2H\ncomplicate AS")
    assert journal.when("play 2D")[-2:] == [GM_TURN, e.TurnPassed(to="player")]


LONG = "8C 7C 6C 5C 4C 3C 2C 6H 7H"


def emptied(journal):
    """One card is left in the deck, and AC, 8C, 7C and 6C are discarded."""
    return deal(journal, LONG, "complicate 6S", "play AC", "play 8C", "play 7C", "play 6C")


def test_an_empty_deck_reshuffles_without_the_card_in_play_and_loses_half(journal):
    _, last, reshuffled, more, discard = emptied(journal).when("play 3C")
    assert (len(last.cards), len(reshuffled.removed), more.cards) == (1, 2, reshuffled.deck)
    assert sorted(reshuffled.removed + reshuffled.deck) == ["6C", "7C", "8C", "AC"]
    assert discard == discarded("3C")


def test_the_gms_cards_are_reshuffled_too_and_half_rounds_up(journal):
    emptied(journal).given("play 6H\ncomplicate 2S\naccept\nplay 7H 2H\ncomplicate")
    reshuffled = journal.when("play 5C")[2]
    assert {"6S", "5S"} <= {*reshuffled.removed, *reshuffled.deck}
    assert (len(reshuffled.removed), len(reshuffled.deck)) == (5, 4)


def test_a_gms_card_in_the_players_hand_is_an_ordinary_black_card(journal):
    journal.given("dilemma Cross --physical\ncomplicate 2S\nplay AC\nplay 8C\nplay 2H\ncomplicate 3S\nplay 7C\nplay 6C")
    journal.refuses("play 2S", "illegal", "discard pile")
    journal.refuses("play 4S", "illegal", "GM's suit")
    assert journal.given("play 3C").when("play 2S")[0] == e.FailingPlayed(card="2S")


def test_with_nothing_to_draw_the_player_is_exhausted_and_black_cards_make_progress(journal):
    assert emptied(journal).when("play 5C")[-2:] == [e.PlayerExhausted(), discarded("5C")]
    assert journal.when("play 4C 2H")[:2] == [
        e.ProgressPlayed(cards=("4C", "2H"), on="6S"),
        e.ProblemSolved(on="6S", cost=6, excess=0),
    ]
    journal.given("complicate").refuses("flip AC", "illegal", "red Ace")
    assert "permanent cost" in journal.say("play 2C")


def test_a_physical_game_tracks_counts_and_refuses_only_what_it_saw(journal):
    journal.given("dilemma Cross --physical")
    journal.refuses("complicate", "invalid", "name the card")
    journal.refuses("complicate 5C", "illegal", "GM's suit")
    journal.given("complicate 5S").refuses("play 2H", "illegal", "only play from their hand", "It holds AC.")
    journal.given("play AC\nplay 4C\nplay 2H")
    assert (journal.game["hand"], journal.game["gm_hand"], journal.game["hand_size"]) == (None, None, 3)
    journal.refuses("play 2H", "illegal", "on the table")
    journal.refuses("play 4C", "illegal", "discard pile")
    journal.refuses("play 3H 4H 5H 6H", "illegal", "only 3 cards")
    journal.refuses("flip AH", "invalid", "turned up")
    journal.refuses("flip AH 5S", "illegal", "on the table")
    assert journal.given("accept\nflip AH 7S\ncomplicate 5S").game["complications"][1]["card"] == "5S"


@pytest.mark.parametrize("card", ["AH", "ah", "1h", "A♥", "♥️A", "A♡"])
def test_spellings_of_a_card(journal, card):
    assert rich(journal).when(f"play {card}")[0].cards == ("AH",)


def test_a_reply_gives_the_intensity_and_the_legal_moves(journal):
    assert journal.type("dilemma Cross --extra 2 --deck AH 2C --gm-deck 8S")["next"] == ["complicate"]
    answer = journal.type("complicate")
    assert "Intensity 8" in answer["text"]
    assert answer["next"] == ["play AC", "play 2C", "play AH", "flip AH", "accept", "concede"]
