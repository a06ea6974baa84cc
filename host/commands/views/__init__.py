"""What the host is shown, as plain data: the commands print it as JSON, and the desk and the alerts word it.

Roles, orders and who is written to appear only with `secrets`, since people look over shoulders.
"""

from host.commands.views.of_drafts import URGENCY, draft, drafts
from host.commands.views.of_game import announcements, night, status, unread_roles
from host.commands.views.of_notices import notice, notices
from host.commands.views.words import View, consequence, describe, draft_title, key_name, phase_name, role_name

__all__ = [
    "URGENCY",
    "View",
    "announcements",
    "consequence",
    "describe",
    "draft",
    "draft_title",
    "drafts",
    "key_name",
    "night",
    "notice",
    "notices",
    "phase_name",
    "role_name",
    "status",
    "unread_roles",
]
