"""Carries the daemon's alerts to the host's phone, and his answers back from Telegram."""

from host.alerts.run import notifying

__all__ = ["notifying"]
