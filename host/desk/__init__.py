"""The host's desk: web pages that build decisions and show views."""

from host.desk.app import serving

__all__ = ["serving"]
