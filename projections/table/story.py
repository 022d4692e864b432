from events import story
from events.handlers import Handlers
from projections.table.state import Scene, Session, Table

FOLDS = Handlers[None]()


@FOLDS.on
def campaign_begun(table: Table, event: story.CampaignBegun) -> None:
    table.title, table.gm, table.allowance, table.dice = event.title, event.gm, event.points, event.dice


@FOLDS.on
def session_started(table: Table, event: story.SessionStarted) -> None:
    if event.number != table.session.number:
        table.session_starts.append(table.move)
    table.session = Session(event.number, event.title, event.date, open=True)
    table.scene = table.latest_roll = None
    table.dice = event.dice or table.dice
    if event.points is not None:
        table.allowance = event.points


@FOLDS.on
def session_ended(table: Table, event: story.SessionEnded) -> None:
    table.session.open = False
    table.scene = None


@FOLDS.on
def scene_set(table: Table, event: story.SceneSet) -> None:
    table.scene = Scene(event.title, {})
