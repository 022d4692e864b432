"""The refusals of a merge. Each names a move of the other copy, and says how to go on."""

from events.errors import Illegal, Refusal
from journal.mending.gains import Gain, Gains
from journal.views.history import account_of
from projections.audience import Viewer
from projections.phrases import plain

_LONGEST_ACCOUNT = 80


class Misfits:
    def __init__(self, gains: Gains, viewer: Viewer) -> None:
        self._gains, self._viewer = gains, viewer

    def misfit(self, gain: Gain, problem: str) -> Refusal:
        return Illegal(
            f"{self._described(gain)} does not fit here. {problem}",
            f"Nothing was merged. Correct either copy, or leave it out with --skip {gain.named}.",
        )

    def conflict(self, gain: Gain) -> Refusal:
        return Illegal(
            f"{self._described(gain)} cannot be merged: "
            f"this copy has corrected the same move, its {self._gains.numbering.moves[gain.move]}, differently.",
            f"Nothing was merged. Keep this copy's with --skip {gain.named}, or make the two agree with `amend`.",
        )

    def homeless(self, gain: Gain, opening: int) -> Refusal:
        return Illegal(
            f"{self._described(gain)} was made after its move {opening} (“{self._brief(opening)}”), "
            "which was undone or skipped here, so it would land in another scene or session.",
            f"Nothing was merged. Bring both with --take {opening}, and then `strike` what you do not want. "
            f"Or leave it out with --skip {gain.named}.",
        )

    def _described(self, gain: Gain) -> str:
        corrects = "" if gain.named == gain.move else f", which corrects its move {gain.move}"
        other = self._gains.theirs.timeline.store.path
        return f"Move {gain.named} of {other}{corrects} (“{self._brief(gain.move)}”){',' * bool(corrects)}"

    def _brief(self, number: int) -> str:
        told = plain(account_of(self._gains.theirs.timeline, number, self._viewer).phrase).partition("\n")[0]
        return told if len(told) <= _LONGEST_ACCOUNT else told[: _LONGEST_ACCOUNT - 1] + "…"
