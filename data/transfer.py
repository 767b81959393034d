"""Moving a whole campaign out of the database and into it."""

from data import campaigns, characters, history
from data.campaigns import Campaign, Gm, Place
from data.database import Database, Transaction
from data.export_file import VERSION, Export
from rules.change import Change

# Few enough that other servers' commands get the connection in between, even if each covers 1,000 characters.
CHANGES_PER_READ = 25


async def gather(db: Database, campaign: Campaign) -> Export:
    cast = characters.Cast(db, campaign.id, with_hidden=True)
    changes: list[Change] = []
    past = history.History(db, campaign.id)
    while page := await past.page(changes[-1].number if changes else 0, older=False, most=CHANGES_PER_READ):
        changes += [record.change for record in page]
    return Export(
        format="woundkeeper",
        version=VERSION,
        name=campaign.name,
        rules=campaign.rules,
        settings=campaign.settings,
        characters=sorted(await cast.everyone() + await cast.deleted(), key=lambda character: character.id),
        picks=await characters.picks(db, campaign.id),
        history=changes,
    )


def install(tx: Transaction, place: Place, export: Export, name: str, importer: int) -> None:
    campaign = campaigns.create(tx, place, name, export.rules, export.settings, Gm(importer))
    characters.enrol(tx, campaign, export.characters)
    history.append(tx, campaign, export.history)
    for player, character in export.picks.items():
        characters.pick(tx, campaign, player, character)
