"""The card game."""

from projections.topics.cards import folds as folds
from projections.topics.cards.quests import Posed as Posed
from projections.topics.cards.quests import dilemmas_of as dilemmas_of
from projections.topics.cards.quests import earned_extra as earned_extra
from projections.topics.cards.quests import is_lost as is_lost
from projections.topics.cards.quests import latest_posed as latest_posed
from projections.topics.cards.quests import purpose_of as purpose_of
from projections.topics.cards.state import DILEMMA as DILEMMA
from projections.topics.cards.state import Dilemma as Dilemma
from projections.topics.cards.state import Pile as Pile
from projections.topics.cards.state import Problem as Problem
from projections.topics.cards.state import dilemma_of as dilemma_of
from projections.topics.cards.state import game_of as game_of
from projections.topics.cards.state import in_play as in_play
from projections.topics.cards.views import TOPIC as TOPIC
from projections.topics.cards.wording import card as card
from projections.topics.cards.wording import hand as hand
from projections.topics.cards.wording import progress as progress
from projections.topics.cards.wording import turn as turn
