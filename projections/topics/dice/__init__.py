"""The dice game: rolls and fate points."""

from projections.topics.dice import folds as folds
from projections.topics.dice.odds import prospects as prospects
from projections.topics.dice.odds import roll_odds as roll_odds
from projections.topics.dice.points import OWED as OWED
from projections.topics.dice.points import creditors as creditors
from projections.topics.dice.points import pool_in_words as pool_in_words
from projections.topics.dice.state import INVOKE_BONUS as INVOKE_BONUS
from projections.topics.dice.state import STYLE as STYLE
from projections.topics.dice.state import Result as Result
from projections.topics.dice.state import Roll as Roll
from projections.topics.dice.state import Side as Side
from projections.topics.dice.state import result_of as result_of
from projections.topics.dice.state import rolls_of as rolls_of
from projections.topics.dice.state import side_of as side_of
from projections.topics.dice.views import TOPIC as TOPIC
from projections.topics.dice.wording import formula as formula
from projections.topics.dice.wording import narration as narration
from projections.topics.dice.wording import score as score
