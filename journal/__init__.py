"""Storage: one SQLite file, and its migrations."""
