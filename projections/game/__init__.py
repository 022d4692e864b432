"""The table, with a file for each topic. Importing the topics registers their folds and sentences."""

from projections.game import cast, dilemma, entries, pictures, rolls, secrets, story, tallies

TOPICS = (story, cast, entries, tallies, pictures, rolls, dilemma, secrets)
