"""The words that fatelog itself puts in an account. No record holds them, so the sieve cannot look for them."""

import ast
import calendar
import inspect
import re
from functools import cache

from projections import phrases
from projections.game import TOPICS, naming
from projections.reports import accounts


def could_be_ours(letters: str) -> bool:
    """True if an account may hold these folded letters or digits although no move does."""
    return bool(re.fullmatch("[0-9df]+", letters)) or letters in _ours()


@cache
def _ours() -> str:
    """Returns every text in the code that words an account, so that no list of words has to be kept."""
    texts = list(calendar.month_name)
    for module in (*TOPICS, naming, accounts, phrases):
        nodes = list(ast.walk(ast.parse(inspect.getsource(module))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts += [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    return " ".join(texts).lower()
