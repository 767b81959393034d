"""SQLite: the schema, the write path, history, backups and the export format."""
