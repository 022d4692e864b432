"""The card game in the table's rows, its JSON, the pages and `stats`."""

from collections.abc import Iterable, Iterator, Sequence

from events.types import dilemma
from events.types.base import CharacterId
from events.types.cards import known as face_up
from projections.table.audience import Frame
from projections.table.secrets import Unveiled
from projections.table.state import Table
from projections.table.topic import Count, Json, Listed, TableRow, Topic, counted, taking_part
from projections.text.phrases import Phrase, count, emphasis, joined, strong
from projections.topics.cards.quests import Posed, dilemmas_of, is_lost, latest_posed, purpose_of, quests_for
from projections.topics.cards.state import Dilemma, dilemma_of, game_of
from projections.topics.cards.wording import card, ending, hand, progress, turn

_ENDINGS = {"playing": "still being played", "solved": "solved", "too_complex": "too complex", "conceded": "conceded"}

_MOST_LOST = 3  # Dilemmas that a page offers a quest for


class CardGame(Topic):
    events = dilemma
    unfolded = (dilemma.DilemmaConceded,)
    withheld = (dilemma.DeckShuffled, dilemma.LayerLaid, dilemma.CardsDiscarded)
    unworded = (*withheld, dilemma.DilemmaConceded, dilemma.TurnPassed)
    deeds = ("card_moves",)

    def rows(self, known: Unveiled) -> Iterable[TableRow]:
        return _rows(known.table) if dilemma_of(known.table) else ()

    def data(self, known: Unveiled) -> Json:
        game = dilemma_of(known.table)
        return {"dilemma": game and _data(game)}

    def page(self, known: Unveiled) -> Json:
        if (game := dilemma_of(known.table)) is None:
            return {"game": None}
        problems = (*game.layers, *game.complications)
        shown = face_up([*game.discard, *(code for problem in problems for code in (problem.card, *problem.cards))])
        player = known.table.name(game.player) if game.player else None
        posed, lost = latest_posed(known.table), dilemmas_of(known.table).where(is_lost)[-_MOST_LOST:]
        purpose = purpose_of(known.table, posed)
        more: Json = {"player": player, "suit": game.suit, "is_mixed": game.mixed, "face_up": shown}
        more |= {"for": purpose and purpose.goal, "lost": [{"move": each.id, "goal": each.goal} for each in lost]}
        return {"game": _data(game) | more}

    def listed(self, table: Table) -> dict[str, list[Listed]]:
        return {"Dilemmas": [_listed(table, posed) for posed in dilemmas_of(table)]}

    def stats(self, counts: Sequence[Count], today: Table) -> Json:
        games: list[Json] = []
        for _, move, goal, kind, status in (each for each in counts if each[0] == "card"):
            if kind == "dilemma_posed" or not games:
                games.append({"goal": goal, "move": move, "moves": 0, "accepted": 0})
            games[-1]["moves"] += 1
            games[-1]["accepted"] += kind == "complication_accepted"
            games[-1]["status"] = status
        return {"dilemmas": games}

    def stats_lists(self, stats: Json) -> dict[str, list[Phrase]]:
        def line(game: Json) -> Phrase:
            about = f"{_ENDINGS[game['status']]}; {count(game['moves'], 'move')}, {game['accepted']} accepted"
            return [emphasis(game["goal"]), f": {about}"]

        return {"Dilemmas": list(map(line, stats["dilemmas"]))}


TOPIC = CardGame()


@taking_part.register
def _(event: dilemma.CardMove, table: Table) -> set[CharacterId]:
    player = game_of(table).player
    return {player} if player else set()


@counted.register
def _(event: dilemma.DilemmaPosed | dilemma.CardMove, frame: Frame) -> Iterator[Count]:
    game = game_of(frame.table)
    yield "card", frame.number, game.goal, getattr(event, "type", ""), game.status
    if game.player in frame.table.characters and not isinstance(event, dilemma.ComplicationPlayed):
        yield "deed", game.player, "card_moves"


def _listed(table: Table, posed: Posed) -> Listed:
    purpose, quests = purpose_of(table, posed), quests_for(table, posed.id)
    aim: Phrase = [", a quest for ", emphasis(purpose.goal)] if purpose else []
    details: dict[str, list[Phrase]] = {
        "Tries": [[_ENDINGS[ending]] for ending in posed.endings],
        "Quests": [[emphasis(quest.goal), f" ({_ENDINGS[quest.status]})"] for quest in quests],
    }
    data: Json = {"goal": posed.goal, "status": posed.status, "for": purpose and purpose.goal}
    data |= {"tries": len(posed.endings), "quests": [quest.goal for quest in quests]}
    return Listed(posed.goal, [_ENDINGS[posed.status], *aim], details, {"Prices": posed.prices}, data)


def _rows(table: Table) -> Iterator[TableRow]:
    game = game_of(table)
    if game.status != "playing":
        yield TableRow("e1", ["Dilemma"], [strong(game.goal), "  ", *ending(table, game.status)], is_over=True)
        return
    yield TableRow("e1", ["Dilemma"], [strong(game.goal), f"  {turn(table)}"], [f"{turn(table)}: ", strong(game.goal)])
    later = [f"then {', '.join(str(layer.cost) for layer in game.layers[1:])}"] if len(game.layers) > 1 else []
    yield TableRow("e2", ["Layers"], joined("  ", [progress(game.layers[0]), later]))
    if game.complications:
        standing: list[Phrase] = [[card(each.card), " ", *progress(each)] for each in game.complications]
        brief: list[Phrase] = [[card(each.card), f" {each.progress}/{each.cost}"] for each in game.complications]
        yield TableRow("e3", ["Complications"], joined("\n", standing), joined("  ", brief))
    yield TableRow(
        "e4",
        ["Hand"],
        joined("  ", [hand(game.hand, shown=not game.physical), ["exhausted"] if game.exhausted else []]),
    )
    is_shown = game.gm_hand_shown
    yield TableRow("e5", ["GM's hand"], hand(game.gm_hand, shown=is_shown), None if is_shown else [], is_shown)
    piles = f"deck {len(game.deck)}, discard {game.discard_size}, removed {len(game.removed)}"
    yield TableRow("e6", ["Piles"], [f"{piles}, GM's deck {len(game.gm_deck)}"])


def _data(game: Dilemma) -> Json:
    return {
        "goal": game.goal,
        "status": game.status,
        "turn": game.turn,
        "exhausted": game.exhausted,
        "layers": [{"cost": each.cost, "progress": each.progress} for each in game.layers],
        "complications": [{"card": each.card, "progress": each.progress} for each in game.complications],
        "hand": None if game.physical else list(game.hand),
        "hand_size": len(game.hand),
        "deck_size": len(game.deck),
        "discard_size": game.discard_size,
        "removed_size": len(game.removed),
        "gm_hand": list(game.gm_hand) if game.gm_hand_shown else None,
        "gm_hand_size": len(game.gm_hand),
        "gm_deck_size": len(game.gm_deck),
    }
