"""The schema. Migration n takes a database from format n - 1 to format n. Once released, one never changes."""

# Avoid WITHOUT ROWID: the quick_check of SQLite 3.40 can report such a table as damaged when it is not.

APPLICATION_ID = 0x574F554E  # "WOUN"

MIGRATIONS = [
    """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

    CREATE TABLE servers (id INTEGER PRIMARY KEY, removed_at INTEGER);

    -- AUTOINCREMENT, because buttons carry this id and must never find another campaign under it.
    CREATE TABLE campaigns (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
        name TEXT NOT NULL,
        key TEXT NOT NULL,
        rules TEXT NOT NULL,
        settings TEXT NOT NULL,
        gms TEXT NOT NULL,
        UNIQUE (server, key)
    );

    CREATE TABLE links (
        id INTEGER PRIMARY KEY,
        channel INTEGER NOT NULL UNIQUE,
        campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        backstage INTEGER NOT NULL
    );
    CREATE INDEX links_by_campaign ON links (campaign);

    CREATE TABLE boards (
        campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
        channel INTEGER NOT NULL,
        message INTEGER NOT NULL,
        behind INTEGER NOT NULL DEFAULT 0,
        trouble TEXT,
        told INTEGER NOT NULL DEFAULT 0
    );

    -- Characters and changes are numbered within their campaign, so no id can reach into another one.
    -- `body` is the character; the other columns are copies to search by. A deleted character has no key.
    CREATE TABLE characters (
        campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        id INTEGER NOT NULL,
        key TEXT,
        name TEXT NOT NULL,
        owner TEXT,
        hidden INTEGER NOT NULL,
        last_channel INTEGER,
        body TEXT NOT NULL,
        PRIMARY KEY (campaign, id)
    );
    CREATE INDEX characters_by_name ON characters (campaign, key, hidden, id, name, owner);
    CREATE INDEX characters_by_owner ON characters (campaign, owner, id);

    CREATE TABLE picks (
        campaign INTEGER NOT NULL,
        character INTEGER NOT NULL,
        player TEXT NOT NULL,
        PRIMARY KEY (campaign, player),
        FOREIGN KEY (campaign, character) REFERENCES characters ON DELETE CASCADE
    );

    CREATE TABLE scenes (
        campaign INTEGER NOT NULL,
        channel INTEGER NOT NULL,
        character INTEGER NOT NULL,
        PRIMARY KEY (campaign, channel, character),
        FOREIGN KEY (campaign, character) REFERENCES characters ON DELETE CASCADE
    );

    CREATE TABLE changes (
        campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        number INTEGER NOT NULL,
        at INTEGER NOT NULL,
        actor TEXT,
        actor_name TEXT,
        by_gm INTEGER NOT NULL,
        action TEXT NOT NULL,
        caption TEXT NOT NULL,
        note TEXT NOT NULL,
        rolled INTEGER NOT NULL,
        undone INTEGER NOT NULL,
        undone_by TEXT,
        undone_by_name TEXT,
        interaction INTEGER UNIQUE,
        undo_interaction INTEGER,
        PRIMARY KEY (campaign, number)
    );
    CREATE UNIQUE INDEX changes_by_undo ON changes (undo_interaction) WHERE undo_interaction IS NOT NULL;

    -- One character's part in a change, with its before and after.
    CREATE TABLE entries (
        campaign INTEGER NOT NULL,
        change INTEGER NOT NULL,
        character INTEGER NOT NULL,
        body TEXT NOT NULL,
        FOREIGN KEY (campaign, change) REFERENCES changes ON DELETE CASCADE,
        FOREIGN KEY (campaign, character) REFERENCES characters ON DELETE CASCADE
    );
    CREATE INDEX entries_by_change ON entries (campaign, change);
    CREATE UNIQUE INDEX entries_by_character ON entries (campaign, character, change);
    """,
]
