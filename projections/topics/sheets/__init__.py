"""Character sheets, and the conflicts that mark them."""

from projections.topics.sheets.conflict import OUT as OUT
from projections.topics.sheets.conflict import conflict_of as conflict_of
from projections.topics.sheets.conflict import still_to_act as still_to_act
from projections.topics.sheets.conflict import yet_to_act as yet_to_act
from projections.topics.sheets.harm import CONSEQUENCES as CONSEQUENCES
from projections.topics.sheets.harm import Track as Track
from projections.topics.sheets.harm import free_slots as free_slots
from projections.topics.sheets.harm import track_for as track_for
from projections.topics.sheets.harm import tracks_in_words as tracks_in_words
from projections.topics.sheets.harm import tracks_of as tracks_of
from projections.topics.sheets.ratings import REFRESH as REFRESH
from projections.topics.sheets.ratings import SKILLS as SKILLS
from projections.topics.sheets.ratings import STUNTS as STUNTS
from projections.topics.sheets.ratings import Stunt as Stunt
from projections.topics.sheets.ratings import known_skills as known_skills
from projections.topics.sheets.ratings import rating_in as rating_in
from projections.topics.sheets.ratings import refresh_of as refresh_of
from projections.topics.sheets.ratings import stunt_named as stunt_named
from projections.topics.sheets.views import TOPIC as TOPIC
