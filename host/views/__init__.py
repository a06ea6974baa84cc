"""Builds what the host is shown as plain data, which the commands, the desk and the alerts then format.

Roles, orders and who is written to appear only with `secrets`, since people look over shoulders.
"""

from host.views.of_drafts import URGENCY, draft, drafts, is_secret_at_desk
from host.views.of_game import correctable, status, troubles, unread_roles
from host.views.of_night import night, waits_for_doctors_list
from host.views.of_notices import notice, notices
from host.views.words import View, consequences, describe, draft_title, phase_name, role_name

__all__ = [
    "URGENCY",
    "View",
    "consequences",
    "correctable",
    "describe",
    "draft",
    "draft_title",
    "drafts",
    "is_secret_at_desk",
    "night",
    "notice",
    "notices",
    "phase_name",
    "role_name",
    "status",
    "troubles",
    "unread_roles",
    "waits_for_doctors_list",
]
