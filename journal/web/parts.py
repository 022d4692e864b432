"""Phrases, blocks and replies as JSON for the pages, which therefore parse no text of ours."""

import re

from events.errors import Hint, Refusal
from journal.engine.path import Outcome, as_refusals
from journal.hosting.rows import rows_of
from journal.replies.screen import Reply
from journal.syntax.wishes import Wish
from projections.table.topic import Json
from projections.text.blocks import Block, bullets
from projections.text.phrases import Phrase, with_commands

_MOST_BLOCKS = 5_000


def parts(phrase: Phrase) -> list[object]:
    """Each part is a text, or its kind, its text and any stresses."""
    return [each if isinstance(each, str) else [each.kind, each.text, *each.stresses] for each in phrase if each]


def block_data(block: Block) -> Json:
    passages = [parts(each.phrase) for each in block.passages]
    signs = {"bullets": list(bullets(block.passages))} if block.kind == "list" else {}
    return {
        "kind": block.kind,
        "passages": passages,
        "secret": block.secret,
        "picture": block.passages[0].picture,
        **signs,
    }


def answer_data(outcome: Outcome, *, is_typed: bool) -> Json:
    """Call it on the thread that played the line. Advice on what to type is only for a line that was typed."""
    result, notices = outcome.result, [*outcome.notices, *filter(None, [outcome.warning])]
    try:
        if isinstance(result, Refusal):
            raise result
        assert isinstance(result, Reply)
        with as_refusals(saved=outcome.saved):
            return _reply_data(result, outcome) | {"notices": [_notice(each, is_typed=is_typed) for each in notices]}
    except Refusal as refusal:
        hints = (each.text for each in refusal.hints if is_typed or not each.is_for_typing)
        message = " ".join([refusal.problem, *hints])
        error = {"kind": refusal.kind, "message": message, "parts": parts(with_commands(message)), "fix": refusal.fix}
        return {"error": error | {"is_wish": isinstance(refusal, Wish)}}


def _reply_data(reply: Reply, outcome: Outcome) -> Json:
    if reply.blocks:
        blocks = list(map(block_data, reply.blocks()))
    else:
        blocks = [{"kind": "row", "passages": [parts(phrase)], "gutter": gutter} for phrase, gutter in rows_of(reply)]
    if blocks[_MOST_BLOCKS:]:
        blocks[_MOST_BLOCKS:] = [{"kind": "warning", "passages": [["The rest is too long to show. Ask for less."]]}]
    seen = {"seq": outcome.seen.seq} if outcome.seen else {}
    return {"blocks": blocks, "move": None if reply.is_document or reply.blocks else reply.data().get("move"), **seen}


def _notice(text: str, *, is_typed: bool) -> Json:
    """Someone who tapped is not told what to type. If a move needs new words, they get a button for it."""
    sentences = re.split(r"(?<=\.) ", text)
    kept = " ".join(each for each in sentences if is_typed or not Hint(each).is_for_typing)
    amend = re.search(r"`amend ([0-9]+): WORDS`", text)
    return {"parts": parts(with_commands(kept)), "corrects": amend and int(amend[1])}
