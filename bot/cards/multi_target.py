"""The body of a card that tells of several characters."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.cards import headlines, tracks
from bot.ui import markdown
from bot.ui.markdown import escape
from bot.visibility import SeenChange, SeenEntry
from data.campaigns import Campaign
from rules.core.action import CORRECTIONS
from rules.core.lines import Deed
from rules.core.readout import State

# Up to this many are told of in full. More get a line each.
IN_FULL = 6
LONGEST_SUMMARY = 2600


def lines(top: list[str], change: SeenChange, campaign: Campaign, change_number: int | None) -> list[str]:
    """Return the card's body. With no `change_number` nothing changed, so the tracks are left out."""
    agents = [entry for entry in change.entries if entry.towards and not entry.also_target]
    others = [entry for entry in change.entries if not entry.towards or entry.also_target]
    if change.kind == "time":
        others = [entry for entry in others if headlines.is_news(entry)]
    if change.kind == "attack":
        others = list(map(_on_one_line, others))
    if dealt := [entry for entry in agents if entry.aimed_at]:
        others = [entry._replace(lines=(*_attacks_on(entry, dealt), *entry.lines)) for entry in others]
        agents = [entry for entry in agents if entry.lines or not entry.aimed_at]
    leads, groups = _agent_blocks(agents, change, named=not dealt), _alike(others)
    if len(groups) <= IN_FULL:
        for boxes in (True, False):
            blocks = [_block(group, change, campaign, change_number, boxes) for group in groups]
            title_names_them = not (change.title or agents or dealt or change.kind == "undo")
            if len(groups) == 1 and len(others) > 1 and title_names_them:
                blocks[0][0] = _heading_for_all(others)
            if markdown.fits("\n".join(in_full := markdown.paragraphs(top, *leads, *blocks))):
                return in_full
    tally = Counter(entry.character.state for entry in others)
    summary = " · ".join(f"{tally[state]:,} {state}" for state in State if state in tally)
    rest = "…and {} more" if change_number is None else "…and {} more. /history has each one's part."
    listing = [*(_line(group, change) for group in groups), *(line for lead in leads for line in lead)]
    return markdown.paragraphs([*top, summary], [markdown.fit(listing, LONGEST_SUMMARY, rest)])


def _attacks_on(target: SeenEntry, attackers: Sequence[SeenEntry]) -> list[str]:
    theirs = headlines.by_deed(entry for entry in attackers if entry.aimed_at == target.character.id)
    told = (
        f"{'Missed' if deed is Deed.MISSES else 'Hit'} by {headlines.names(it.character for it in group)}"
        for deed, group in theirs.items()
    )
    return [". ".join(sorted(told))] if theirs else []


def _on_one_line(target: SeenEntry) -> SeenEntry:
    """Put the arithmetic of a plain hit beside its headline."""
    if len(target.lines) != 1:
        return target
    return target._replace(headline=f"{target.headline} ({target.lines[0]})", lines=())


def _agent_lines(agent: SeenEntry) -> list[str]:
    return [escape(" · ".join(agent.lines))] if agent.weapon and agent.lines else list(map(escape, agent.lines))


def _agent_blocks(agents: list[SeenEntry], change: SeenChange, named: bool) -> list[list[str]]:
    """Return the lines of those who acted on the others. `named` says that the title has named a single one."""
    if len(agents) == 1 and named:
        healer = [f"Healer: **{escape(agents[0].character.name)}**"] if change.kind == "heal" else []
        who = agents[0].character
        if change.kind in CORRECTIONS and who.sheet and not who.npc:  # what followed may have changed them too
            return [[*map(escape, agents[0].lines), f"**{escape(who.name)}** · {tracks.numbers(who.sheet)}"]]
        return [[*healer, *_agent_lines(agents[0])]]
    groups = _alike(agents)
    if any(group[0].lines for group in groups):
        return [[_heading(group), *_agent_lines(group[0])] for group in groups]
    return [[_heading(group) for group in groups]]


def _alike(entries: Sequence[SeenEntry]) -> list[list[SeenEntry]]:
    """Group the NPCs who fared exactly alike, after the player characters."""
    groups: dict[object, list[SeenEntry]] = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.character.npc):
        who = entry.character
        fate = (who.sheet, who.state, who.hidden, who.deleted, entry.was, entry.headline, entry.lines)
        groups[fate if who.npc or who.deleted else who.id].append(entry)
    return list(groups.values())


def _heading(group: list[SeenEntry]) -> str:
    first = group[0]
    role = tracks.role_of(first.character) + (" (the healer)" if first.also_target else "")
    heading = f"**{escape(headlines.names(entry.character for entry in group))}**{role}"
    if first.headline and len(group) == 1:
        heading += f" {escape(first.headline)}"
    elif first.headline:
        heading += f" {plural}" if (plural := headlines.said_of_all(group)) else f": each {escape(first.headline)}"
    return heading + headlines.state_if_notable(first)


def _heading_for_all(entries: list[SeenEntry]) -> str:
    state = headlines.state_if_notable(entries[0])
    if headlines.said_of_all(entries) or not entries[0].headline:
        return f"All are {entries[0].character.state}" if state else ""
    return f"Each {escape(entries[0].headline)}{state}"


def _block(
    group: list[SeenEntry], change: SeenChange, campaign: Campaign, change_number: int | None, boxes: bool
) -> list[str]:
    """Return a group's lines. NPCs, and everyone as time passes, get numbers in place of boxes."""
    who = group[0].character
    block = [_heading(group), *map(escape, group[0].lines)]
    if change_number is None or not who.sheet or who.deleted or not group[0].sheet_changed:
        return block
    if who.npc or change.kind == "time" or not boxes:
        block.append(tracks.numbers(who.sheet))
    else:
        block += tracks.tracks(who.sheet, campaign.settings, explained=False)
    block += tracks.owed(who.sheet, campaign, change_number)
    if not who.npc and (change.kind != "time" or group[0].was != who.state or who.state is State.DEFEATED):
        block += tracks.next_steps(who.sheet, campaign)
    return block


def _line(group: list[SeenEntry], change: SeenChange) -> str:
    first, details = group[0], []
    if change.kind in ("time", "roll", "check", "heal") and first.lines:
        details.append(markdown.clip(escape("; ".join(first.lines)), 200))
    if first.character.sheet and not first.character.deleted:
        details.append(tracks.numbers(first.character.sheet))
    return f"{_heading(group)}\n{' · '.join(details)}".strip()
