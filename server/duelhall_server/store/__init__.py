"""The event log and all else that is kept, on SQLite or PostgreSQL; and the bus between nodes."""
