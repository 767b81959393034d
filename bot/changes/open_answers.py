"""Who can still answer a roll, and why not."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.changes.moved_away import refuse_if_moved
from bot.changes.pending import Pending
from bot.interactions.context import Context
from rules.core.cast import Channel
from rules.core.change import Change, Entry
from rules.core.character import Character, Subject
from rules.core.corrections import action_of
from rules.core.lines import MovedOn
from rules.core.pools import Pools, spare_of, threat_added_by
from rules.core.roll_answers import Answerable, AnswerKind, Means, OpenRoll
from rules.core.settings import Settings
from rules.refusal import MomentPassed, Refusal
from rules.text.words import listed
from rules.values import replace


class Opening(NamedTuple):
    """One character's chance to answer a roll."""

    change: Change
    action: Answerable
    character: Character
    roll: OpenRoll
    means: Means


class _Roll:
    """A roll, and what has become of its characters since."""

    def __init__(
        self,
        context: Context,
        change: Change,
        now: Mapping[int, Subject],
        settings: Settings,
        since: Mapping[int, set[MovedOn]],
        moved_pools: Mapping[Channel, Pools],
    ) -> None:
        if not isinstance(action := action_of(change), Answerable):
            raise MomentPassed
        self._context, self._change, self._action = context, change, action
        self._now, self._settings, self._since = now, settings, since
        self._moved_pools = moved_pools  # by a change that is yet to be saved

    def opening(self, entry: Entry, kind: AnswerKind) -> Opening:
        """Return that character's chance to answer so, or refuse and say why it has closed."""
        giver, rules = self._now.get(entry.id), self._context.game.answers
        if not (rules and entry.open_roll and isinstance(giver, Character)) or giver.gone:
            raise MomentPassed
        _refuse_if_too_late(giver, kind, self._since.get(giver.id, set()))
        if kind is not AnswerKind.DEFEND:
            for target in _targets_of(self._context, self._change, entry):
                self._require_within_reach(target)
        transfers = self._change.transfers
        spare, threat_added = spare_of(transfers, giver.id), threat_added_by(transfers, giver.id)
        means = Means(spare, self._pools_for(giver), threat_added)
        rules.require_able(kind, giver, means, self._settings)
        return Opening(self._change, self._action, giver, entry.open_roll, means)

    def is_open(self, entry: Entry, kind: AnswerKind) -> bool:
        try:
            self.opening(entry, kind)
        except Refusal:
            return False
        return True

    def _require_within_reach(self, entry: Entry) -> None:
        target, since = self._now.get(entry.id), self._since.get(entry.id, set())
        if not isinstance(target, Character) or target.deleted or (target.secret and not entry.hidden):
            raise Refusal("The target of that attack is no longer here, so it is too late to change it.")
        if "left" in since:
            raise Refusal(f"{target.name} has left since that attack, so it is too late to change it.")
        _refuse_if_round_is_over(since)

    def _pools_for(self, giver: Character) -> Pools | None:
        """Return the roll's pools, or else those of the giver's scene. A secret roll uses none."""
        cast = self._context.cast
        if self._change.secret or not self._context.game.keeps_pools(self._settings):
            return None
        for channel, pools in cast.pools_among([self._action.pools]).items():
            return self._moved_pools.get(channel, pools)
        scene = cast.scene_of(giver)
        return cast.pools_of(scene) if scene else None


def _targets_of(context: Context, change: Change, attacker: Entry) -> list[Entry]:
    """Return whom they attacked. Those who were hidden close nothing for a player, who would learn of them so."""
    if not attacker.weapon:
        return []
    targets = (it for it in change.entries if it.is_told and not it.weapon and attacker.aimed_at in (0, it.id))
    return [it for it in targets if context.gm or not it.hidden]


def _refuse_if_too_late(giver: Character, kind: AnswerKind, since: set[MovedOn]) -> None:
    if "left" in since:
        raise Refusal(f"{giver.name} has left since that roll, so it is too late to answer it.")
    if "turn" in since:
        raise Refusal(f"{giver.name} has taken a turn since that roll, so it is too late to answer it.")
    _refuse_if_round_is_over(since - {"round"} if kind is AnswerKind.DEFEND else since)


def _refuse_if_round_is_over(since: set[MovedOn]) -> None:
    if "time" in since:
        raise Refusal("Time has passed since that roll, so it is too late to answer it.")
    if "round" in since:
        raise Refusal("The round of that roll is over, so it is too late to change it.")


async def _moved_on(context: Context, change: Change, kinds: set[AnswerKind]) -> dict[int, set[MovedOn]]:
    """Read what has happened to those who could answer so, and to their targets. Nothing follows the newest change."""
    givers = [it for it in change.entries if it.open_roll and kinds.intersection(it.open_roll.kinds)]
    ids = {it.id for giver in givers for it in (giver, *_targets_of(context, change, giver))}
    if not ids or change.number == context.state.last_change:
        return {}
    return await context.history.moved_on(ids, change.number)


async def openings(
    context: Context, change: Change | None, kind: AnswerKind, character: int = 0, settings: Settings | None = None
) -> list[Opening]:
    """Return the caller's chances to answer that change so, or only that character's. Refuse if there is none.

    `settings` are those that a form was drawn with, if not today's.
    """
    if not change or change.status != "live" or (change.secret and not context.gm):
        raise MomentPassed
    found = [
        (entry, who)
        for entry in change.entries
        if entry.open_roll and kind in entry.open_roll.kinds and character in (0, entry.id)
        if (who := context.cast.characters.get(entry.id))
        if context.viewer.sees_numbers(who) and context.viewer.sees_all_of(entry)
    ]
    if not found:
        raise Refusal("That no longer works on this roll. It has been used already, or the roll has changed.")
    if not (theirs := [entry for entry, who in found if context.gm or context.owns(who)]):
        raise Refusal(f"That is for the player of {listed((who.name for _, who in found), 'or', 5)}, or a GM.")
    now = await context.subjects_even_deleted(entry.id for entry in change.entries)
    roll = _Roll(context, change, now, settings or context.settings, await _moved_on(context, change, {kind}), {})
    if not (still_open := [entry for entry in theirs if roll.is_open(entry, kind)]):
        first = theirs[0]
        reached = [first] if kind is AnswerKind.DEFEND else [first, *_targets_of(context, change, first)]
        await refuse_if_moved(context, (now[entry.id] for entry in reached), change.number)  # which says where to
    return [roll.opening(entry, kind) for entry in still_open or theirs]


def _only_those_open(roll: _Roll, shown: Change) -> Change:
    def kept(entry: Entry) -> Entry:
        if not entry.open_roll:
            return entry
        kinds = tuple(kind for kind in entry.open_roll.kinds if roll.is_open(entry, kind))
        return replace(entry, open_roll=replace(entry.open_roll, kinds=kinds) if kinds else None)

    return replace(shown, entries=tuple(map(kept, shown.entries)))


def with_payable_answers_only(context: Context, pending: Pending, shown: Change) -> Change:
    """Return what is `shown` of a roll that has just been made, without the answers that its givers cannot give."""
    if not (pending.change.inputs and any(entry.open_roll for entry in shown.entries)):
        return shown
    return _only_those_open(_Roll(context, pending.change, pending.after, context.settings, {}, pending.pools), shown)


async def with_open_answers_only(context: Context, pending: Pending, roll: Change) -> Change:
    """Return the change that tells of an earlier roll, without the answers that have closed or cannot be given."""
    shown = pending.change
    if not any(entry.open_roll for entry in shown.entries):
        return shown
    since = await _moved_on(context, roll, set(AnswerKind))
    return _only_those_open(_Roll(context, roll, pending.after, context.settings, since, pending.pools), shown)
