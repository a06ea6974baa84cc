"""The `mafia-host` command. It only builds decisions and shows views."""

from host.cli.app import main

__all__ = ["main"]
