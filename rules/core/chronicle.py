"""A character's story, read from the fields that their changes altered: what lasted, each fall, each comeback."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.core.action import Kind
from rules.core.change import Entry
from rules.core.character import Character
from rules.core.fields import with_fields
from rules.core.lines import Deed
from rules.core.readout import Harm, State, Track
from rules.core.same_harms import old_places
from rules.core.sheet import Sheet

Marked = Literal["harm", "stress", "fall", "death", "comeback"]  # on the chart
MARKED: tuple[Marked, ...] = ("harm", "stress", "fall", "death", "comeback")


class Moment(NamedTuple):
    """One character's part in a live change."""

    number: int
    kind: Kind
    entry: Entry
    has_note: bool = False
    secret_note: bool = False  # from the players
    visible: bool = True


class When(NamedTuple):
    day: int  # 0 if undated
    by_then: bool = False  # at some time in the days up to that one


@dataclass
class Event:
    kind: Marked | Literal["other"]
    what: str
    when: When
    cause: int  # the number of the change to blame
    how: str = ""  # where no hit is to blame
    harm: Harm | None = None
    ended: When | None = None  # of a wound or a stress, which healed unless it `became` another
    became: Harm | None = None
    named_by: int = 0  # these two changes may have notes of their own
    ended_by: int = 0


class Point(NamedTuple):
    day: int
    tracks: list[Track]
    state: State
    marks: tuple[Marked, ...] = ()  # of the events here
    number: int = 0  # of its change


@dataclass
class Story:
    events: list[Event] = field(default_factory=list)
    points: list[Point] = field(default_factory=list)

    def death(self) -> Event | None:
        return next((event for event in reversed(self.events) if event.kind == "death"), None)


class _Turn(NamedTuple):
    """A change to the character, or one day's part of a time step."""

    moment: Moment
    before: Character
    after: Character
    when: When
    reason: str


def story_of(character: Character, newest_first: Iterable[Moment]) -> Story:
    changes = []
    for moment in newest_first:
        before = with_fields(character, moment.entry.before)
        if moment.visible:
            changes.append((moment, before, character))
        character = before
    builder = _StoryBuilder()
    for moment, before, after in reversed(changes):
        if not builder.story.points:
            builder.begin(moment, after.sheet if before.deleted else before.sheet)
        if not before.deleted:
            for turn in _turns(moment, before, after):
                builder.add(turn)
    return builder.story


def _turns(moment: Moment, before: Character, after: Character) -> Iterator[_Turn]:
    entry = moment.entry
    for day in entry.days_within:
        then = with_fields(before, day.fields)
        yield _Turn(moment, before, then, When(then.sheet.day), day.reason)
        before = then
    is_unsure = after.sheet.day > before.sheet.day and not (entry.dated or after.sheet.dead)
    yield _Turn(moment, before, after, When(entry.day, is_unsure), _reason(entry))


class _StoryBuilder:
    def __init__(self) -> None:
        self.story = Story()
        self._held: list[tuple[Harm, Event | None]] = []  # in the sheet's order. One that came unseen has no event.
        self._losses: list[Event] = []  # that are yet to heal
        self._blow = 0  # the hit that a later roll or round follows from

    def begin(self, moment: Moment, sheet: Sheet) -> None:
        day = sheet.day if moment.entry.day else 0
        self.story.points.append(Point(day, sheet.tracks(), sheet.state, (), moment.number - 1))
        if moment.entry.deed is Deed.ARRIVES:
            self.story.events.append(Event("other", _reason(moment.entry), When(day), 0))
        self._held = [(harm, _harm_event(harm, When(0), 0)) for harm in _harms(sheet)]
        self.story.events += [event for _, event in self._held if event]

    def add(self, turn: _Turn) -> None:
        """Add the turn's events and its point to the story."""
        moment, before, after = turn.moment, turn.before.sheet, turn.after.sheet
        owed = bool(before.owed_change_numbers())
        follows_a_blow = (moment.kind == "roll" and owed) or (moment.kind == "time" and (owed or before.state.down))
        cause = self._blow if follows_a_blow and self._blow else moment.number
        if _falls(before, after) or len(after.owed_change_numbers()) > len(before.owed_change_numbers()):
            self._blow = cause
        events = [
            *self._follow_harms(turn, cause),
            *self._follow_losses(turn),
            *_of_state(turn, cause),
            *_of_play(turn),
        ]
        self.story.events += events
        marks = tuple(kind for kind in MARKED for event in events if event.kind == kind)
        point = Point(turn.when.day, after.tracks(), after.state, marks, moment.number)
        if marks or point[:3] != self.story.points[-1][:3]:
            self.story.points.append(point)

    def _follow_harms(self, turn: _Turn, cause: int) -> list[Event]:
        """Follow each wound and stress through the turn, and return the events of the new ones."""
        moment, before, after = turn.moment, _harms(turn.before.sheet), _harms(turn.after.sheet)
        self._catch_up(before)
        places = old_places(before, after, moment.kind)
        # An injury that a blow aggravates is a new event. One that a GM corrects is not.
        is_correction = moment.kind in ("edit", "create")
        worsened = {
            at: old for at, old in places.items() if after[at].detail != before[old].detail and not is_correction
        }
        held, new = list[tuple[Harm, Event | None]](), []
        for at, harm in enumerate(after):
            if at in places and at not in worsened:
                event = self._held[places[at]][1]
                if event and event.harm != harm:
                    event.harm, event.what, event.named_by = harm, str(harm), moment.number
            else:
                event = _harm_event(harm, turn.when, cause, turn.reason if moment.kind == "comeback" else "")
                new.append(event)
            held.append((harm, event))
        became = {old: after[at] for at, old in worsened.items()}
        gone = set(range(len(before))) - set(places.values())
        if moment.kind == "comeback" and new:
            became |= dict.fromkeys(gone, after[-1])
        for at in {*gone, *became}:
            if event := self._held[at][1]:
                event.ended, event.ended_by, event.became = turn.when, moment.number, became.get(at)
        self._held = held
        return new

    def _catch_up(self, harms: list[Harm]) -> None:
        """Pass over what came and went in changes that the reader may not see."""
        if harms != (known := [harm for harm, _ in self._held]):
            places = {at: old for at, old in old_places(known, harms, "heal").items() if known[old] == harms[at]}
            self._held = [self._held[places[at]] if at in places else (harm, None) for at, harm in enumerate(harms)]

    def _follow_losses(self, turn: _Turn) -> list[Event]:
        """Return the event of a loss that has a note. Such losses have healed once their track is full."""
        moment, sheets = turn.moment, (turn.before.sheet, turn.after.sheet)
        if not (label := turn.after.sheet.TOLD_TRACK):
            return []
        old, new = (it for sheet in sheets for it in sheet.tracks() if it.label == label)
        if new.value >= new.maximum:
            if new.value > old.value:  # a lowered maximum heals nothing
                for loss in self._losses:
                    loss.ended, loss.ended_by = turn.when, moment.number
            self._losses = []
        elif moment.has_note and new.value < old.value:
            self._losses.append(Event("harm", f"Loses {old.value - new.value:,} {new.label}", turn.when, moment.number))
            return self._losses[-1:]
        return []


def _falls(before: Sheet, after: Sheet) -> bool:
    return after.state.down and after.state.rank < before.state.rank


def _of_state(turn: _Turn, cause: int) -> list[Event]:
    moment, before, after = turn.moment, turn.before.sheet, turn.after.sheet
    if after.state is before.state or not (after.state.down or before.state.down):
        return []
    how = "" if moment.kind in ("damage", "attack") else turn.reason
    if _falls(before, after):
        return [Event("death" if after.dead else "fall", str(after.state), turn.when, cause, how)]
    if after.state.down:  # such as Stable, which is better than Dying but no comeback
        return [Event("other", str(after.state), turn.when, moment.number, how)]
    return [Event("comeback", "Back up", turn.when, moment.number, how)]


def _of_play(turn: _Turn) -> list[Event]:
    """Return the event of retiring or returning. A move has no deed, and its headline says where to."""
    if turn.before.retired == turn.after.retired:
        return []
    what = "Retires" if turn.after.retired else "Back in play"
    return [Event("other", what if turn.moment.entry.deed else turn.reason, turn.when, turn.moment.number)]


def _harms(sheet: Sheet) -> list[Harm]:
    """Return the harms without a stress's urge, which changes from day to day and is no new event."""
    return [harm if harm.is_wound else harm._replace(detail="") for harm in sheet.harms()]


def _harm_event(harm: Harm, when: When, cause: int, how: str = "") -> Event:
    return Event("harm" if harm.is_wound else "stress", str(harm), when, cause, how, harm)


def _reason(entry: Entry) -> str:
    """Return the headline, or where a time step wrote none, the rule's reason for the new state."""
    return f"{entry.name} {entry.headline}" if entry.headline else entry.reason
