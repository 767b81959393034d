"""A character's story, read from the fields that their changes altered: what lasted, each fall, each comeback."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.core.action import Kind
from rules.core.change import Entry
from rules.core.character import Character
from rules.core.fields import with_fields
from rules.core.lines import Deed
from rules.core.readout import Harm, State, Track
from rules.core.sheet import Sheet


class Moment(NamedTuple):
    """One character's part in a live change."""

    number: int
    kind: Kind
    entry: Entry
    visible: bool = True


@dataclass
class Event:
    kind: Literal["harm", "stress", "fall", "comeback", "arrival"]
    what: str
    day: int  # 0 if undated
    cause: int  # the number of the change to blame
    how: str = ""  # where no hit is to blame
    healed: int | None = None  # the day, or 0 if undated
    harm: Harm | None = None
    state: State | None = None  # that a fall or comeback led to
    named_by: int = 0  # these two changes may have notes of their own
    healed_by: int = 0
    by_then: bool = False  # at some time in the days up to `day`


class Point(NamedTuple):
    day: int
    tracks: list[Track]
    state: State
    marks: frozenset[str]  # the kinds of event that happened here
    number: int


@dataclass
class Story:
    events: list[Event] = field(default_factory=list)
    points: list[Point] = field(default_factory=list)

    def death(self) -> Event | None:
        return next((event for event in reversed(self.events) if event.state is State.DEAD), None)


def story_of(character: Character, newest_first: Iterable[Moment]) -> Story:
    steps = []
    for moment in newest_first:
        before = with_fields(character, moment.entry.before)
        if moment.visible:
            steps.append((moment, None if before.deleted else before.sheet, character.sheet))
        character = before
    builder = _StoryBuilder()
    for moment, earlier, later in reversed(steps):
        builder.add(moment, earlier, later)
    return builder.story


class _StoryBuilder:
    def __init__(self) -> None:
        self.story = Story()
        self._unhealed: list[Event] = []
        self._blow = 0  # the hit that a later roll or round follows from

    def add(self, moment: Moment, before: Sheet | None, after: Sheet) -> None:
        """Add a moment's events and point to the story. `before` is None at the character's creation."""
        if not self.story.points:
            first = before or after
            day = first.day if moment.entry.day else 0
            self.story.points.append(Point(day, first.tracks(), first.state, frozenset(), moment.number - 1))
            self._unhealed = [_harm_event(harm, 0, 0) for harm in first.harms()]
            if moment.entry.deed is Deed.ARRIVES:
                self.story.events.append(Event("arrival", _reason(moment.entry), day, 0))
            self.story.events += self._unhealed
        if not before:
            return
        earlier_events = len(self.story.events)
        fell = after.state.down and after.state.rank < before.state.rank
        follows_a_blow = moment.kind in ("roll", "time") and (before.state.down or bool(before.owed_change_numbers()))
        cause = self._blow if follows_a_blow and self._blow else moment.number
        if fell or len(after.owed_change_numbers()) > len(before.owed_change_numbers()):
            self._blow = cause
        self._add_harms(moment, before, after, cause)
        if after.state is not before.state and (after.state.down or before.state.down):
            what = str(after.state) if after.state.down else "Back up"
            event = Event("fall" if fell else "comeback", what, moment.entry.day, cause if fell else moment.number)
            event.state = after.state
            if moment.kind not in ("damage", "attack"):
                event.how = _reason(moment.entry)
            event.by_then = after.day > before.day and not after.dead
            self.story.events.append(event)
        marks = frozenset(event.kind for event in self.story.events[earlier_events:])
        point = Point(moment.entry.day, after.tracks(), after.state, marks, moment.number)
        if marks or point[:3] != self.story.points[-1][:3]:
            self.story.points.append(point)

    def _add_harms(self, moment: Moment, before: Sheet, after: Sheet, cause: int) -> None:
        old, new = (Counter(_without_urge(harm) for harm in sheet.harms()) for sheet in (before, after))
        gone, come = list((old - new).elements()), list((new - old).elements())
        if len(gone) == len(come) and moment.kind != "time":  # named, renamed, rerolled or aggravated
            for was, now in zip(gone, come, strict=True):
                if event := next((event for event in reversed(self._unhealed) if event.harm == was), None):
                    event.harm, event.what, event.named_by = now, str(now), moment.number
            return
        for harm in gone:
            if event := next((event for event in self._unhealed if event.harm == harm), None):
                event.healed, event.healed_by = moment.entry.day, moment.number
                self._unhealed = [other for other in self._unhealed if other is not event]
        for harm in come:
            event = _harm_event(harm, moment.entry.day, cause)
            if moment.kind == "comeback":
                event.how = _reason(moment.entry)
            self._unhealed.append(event)
            self.story.events.append(event)


def _without_urge(harm: Harm) -> Harm:
    """Return the harm without a stress's urge, which changes from day to day and is no new event."""
    return harm if harm.is_wound else harm._replace(detail="")


def _harm_event(harm: Harm, day: int, cause: int) -> Event:
    return Event("harm" if harm.is_wound else "stress", str(harm), day, cause, harm=harm)


def _reason(entry: Entry) -> str:
    """Return the headline, or where a time step wrote none, the rule's reason for the new state."""
    return f"{entry.name} {entry.headline}" if entry.headline else entry.reason
