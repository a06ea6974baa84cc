"""Sorts the drafts and notices of the "Now" page by how urgently they need the host."""

from collections import defaultdict
from collections.abc import Sized
from typing import Literal

from adjudicator.choices import choices
from adjudicator.record.findings import Finding
from config.phrases import Translator
from host import views
from host.service.actions import awaits_host
from host.service.game import GameService
from host.views import View
from host.views.of_notices import RULES, open_notices
from poster.drafts import Draft

GONE_WRONG = ("lost", "by_hand", "failed", "stale")
MINOR_RULES = ("P9", "P7", "V12", "G3")
# A flood of violations must not make the page slow on a phone. The rest of the cards are one tap away.
MOST_CARDS, MOST_FINDINGS = 5, 2

DraftSection = Literal[
    "failures",  # These drafts went wrong after approval.
    "drafts",
    "outgoing",  # He has approved these drafts.
]
NoticeSection = Literal[
    "questions",  # The answers to these notices may change a draft.
    "to_read",
    "gaps",  # Gaps in reading the forum share one card.
    "remarks",  # He may ignore these notices.
]


class Agenda:
    """Counts everything that waits, and builds views only for the cards that are shown."""

    def __init__(self, service: GameService, say: Translator, *, secrets: bool, everything: bool = False) -> None:
        self._service, self._say, self._secrets = service, say, secrets
        self._most = None if everything else MOST_CARDS
        self._drafts: dict[DraftSection, list[Draft]] = defaultdict(list)
        self._notices: dict[NoticeSection, list[Finding]] = defaultdict(list)
        for draft in sorted(service.drafts(), key=lambda each: views.URGENCY.index(each.status)):
            section: DraftSection = "drafts" if awaits_host(draft) else "outgoing"
            self._drafts["failures" if draft.status in GONE_WRONG else section].append(draft)
        self._game = service.review().game
        for finding in open_notices(service):
            self._notices[self._section_of(finding)].append(finding)
        self._shown = {section: self._first(drafts) for section, drafts in self._drafts.items()}
        self._shown["outgoing"] = self._drafts["outgoing"]  # Outgoing drafts are folded, and ask nothing of him.

    @property
    def waiting(self) -> int:
        sections: tuple[DraftSection | NoticeSection, ...] = ("failures", "drafts", "questions", "to_read")
        return sum(map(self.count, sections)) + bool(self.count("gaps"))

    @property
    def hidden_drafts(self) -> int:
        return (
            0 if self._secrets else sum(map(views.is_secret_at_desk, self._drafts["failures"] + self._drafts["drafts"]))
        )

    @property
    def left_out(self) -> int:
        drafts = sum(len(self._drafts[section]) - len(shown) for section, shown in self._shown.items())
        return drafts + sum(len(found) - len(found[: self._most]) for found in self._notices.values())

    def count(self, section: DraftSection | NoticeSection) -> int:
        sections: list[tuple[str, Sized]] = [*self._drafts.items(), *self._notices.items()]
        return sum(len(cards) for name, cards in sections if name == section)

    def drafts(self, section: DraftSection) -> list[View]:
        return [
            views.draft(
                self._service, draft, self._say, secrets=self._secrets, at_desk=True, most_findings=MOST_FINDINGS
            )
            for draft in self._shown.get(section, ())
        ]

    def like_drafts(self) -> list[list[View]]:
        """Groups the drafts that can be answered together: the private messages, and the posts of each kind."""
        groups: dict[object, list[View]] = {}
        for draft in self.drafts("drafts"):
            groups.setdefault(draft["private"] or draft.get("kind"), []).append(draft)
        return list(groups.values())

    def notices(self, section: NoticeSection) -> list[View]:
        shown = self._notices[section][: self._most]
        return [views.notice(self._service, finding, self._say, secrets=self._secrets) for finding in shown]

    def _first(self, drafts: list[Draft]) -> list[Draft]:
        """A post that holds up the game is shown however many drafts come before it."""
        most = self._most or len(drafts)
        return [d for index, d in enumerate(drafts) if index < most or (d.traits.essential and not d.proposal.to)]

    def _section_of(self, finding: Finding) -> NoticeSection:
        if (finding.is_secret and not self._secrets) or finding.kind == "player_message":
            return "to_read"
        if finding.kind == "reading_gap":
            return "gaps"
        if RULES.get(finding.kind) in MINOR_RULES:
            return "remarks"
        return "questions" if choices(self._game, finding) else "to_read"
