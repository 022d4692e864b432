from events import story
from events.handlers import Handlers
from projections.table.rolls import forget_rolls
from projections.table.state import Scene, Session, Table

FOLDS = Handlers[None]()


@FOLDS.on
def campaign_begun(table: Table, event: story.CampaignBegun) -> None:
    table.title, table.gm, table.allowance, table.dice = event.title, event.gm, event.points, event.dice


@FOLDS.on
def session_started(table: Table, event: story.SessionStarted) -> None:
    first_move = table.move
    if event.replaces or event.number == table.session.number:
        first_move = table.sessions.pop(table.session.number, first_move)
    table.sessions[event.number] = first_move
    table.session = Session(event.number, event.title, event.date, open=True)
    if not table.cliffhanger:
        table.latest_roll = None
        _change_scene(table, None)
    table.dice = event.dice or table.dice
    if event.points is not None:
        table.allowance = event.points


@FOLDS.on
def session_ended(table: Table, event: story.SessionEnded) -> None:
    table.session, table.cliffhanger = table.session._replace(open=False), event.cliffhanger
    if not event.cliffhanger:
        _change_scene(table, None)


@FOLDS.on
def scene_set(table: Table, event: story.SceneSet) -> None:
    _change_scene(table, Scene(table.move, event.title, {}))


def _change_scene(table: Table, scene: Scene | None) -> None:
    table.scene, table.untold = scene, {}
    forget_rolls(table)
