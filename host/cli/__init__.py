"""The `mafia-host` command."""
