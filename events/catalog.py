"""Every event that a move of either game can append."""

from typing import Annotated

from pydantic import Field

from events import cast, dilemma, entries, rolls, secrets, story

GameEvent = Annotated[
    story.CampaignBegun
    | story.SessionStarted
    | story.SessionEnded
    | story.SceneSet
    | story.StoryTold
    | story.LineSpoken
    | story.NoteMade
    | story.TableTalked
    | story.MoveStarred
    | cast.GmNamed
    | cast.CharacterJoined
    | cast.AspectAdded
    | cast.AspectDropped
    | cast.AspectRenamed
    | cast.PlayerNamed
    | entries.EntryMade
    | entries.FactNoted
    | entries.ItemGiven
    | entries.ThreadResolved
    | entries.EntryRenamed
    | entries.EntryRetired
    | entries.EntryReturned
    | secrets.SecretPrepared
    | secrets.SecretRevealed
    | rolls.RollMade
    | rolls.AspectInvoked
    | rolls.AspectCompelled
    | rolls.OutcomeTold
    | rolls.RollClosed
    | rolls.PointsGiven
    | rolls.PointsTransferred
    | rolls.DiceThrown
    | dilemma.DilemmaPosed
    | dilemma.ComplicationPlayed
    | dilemma.FailingPlayed
    | dilemma.ProgressPlayed
    | dilemma.LayerFlipped
    | dilemma.ComplicationAccepted
    | dilemma.DilemmaConceded
    | dilemma.DeckShuffled
    | dilemma.LayerLaid
    | dilemma.CardsDrawn
    | dilemma.ProblemSolved
    | dilemma.CardsDiscarded
    | dilemma.DiscardsReshuffled
    | dilemma.PlayerExhausted
    | dilemma.TurnPassed
    | dilemma.DilemmaEnded,
    Field(discriminator="type"),
]
