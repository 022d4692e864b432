"""The table, with a file for each topic. Importing the topics registers their folds and sentences."""

from projections.game import cast, dilemma, entries, rolls, secrets, story

TOPICS = (story, cast, entries, rolls, dilemma, secrets)
