"""Exactly once: record the intent, send, and count it as published only when it is read back (promise 3)."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz import fuzz

from adjudicator.findings import Source
from adjudicator.game import Game
from adjudicator.record import Entry, Failed, HostsItem, Intended, Published, Record
from adjudicator.review import Review
from config.phrases import Voice
from journal.journal import Journal
from poster import header
from poster.drafts import Draft
from scraper.bbcode import to_spans
from scraper.changes import PostEdited
from scraper.errors import ForumError, Refused, Throttled, Uncertain, Unsupported
from scraper.forum import Forum, Picture
from scraper.model import Post, Span

# A board may turn ":)" into a picture, show a tag that it lacks as text, or name an attachment.
ALIKE = 92
# It may also shorten a bare address, as phpBB does with " ... " in its middle.
ADDRESS = re.compile(r"https?://\S+(?: \.\.\. \S+)?")


def intent_of(review: Review, draft: Draft, most_recipients: int | None = None) -> Intended:
    """A group past the board's limit gets the message in several sendings."""
    game, proposal = review.game, draft.proposal
    sent = (entry.body.intent for entry in review.record.all(Published))
    reached = {member.id for intent in sent if intent.key == draft.key for member in intent.to}
    rest = [member for player in proposal.to if (member := game.players[player].member).id not in reached]
    to = tuple(rest[:most_recipients])
    complete = len(to) == len(rest)
    if proposal.to and not to:
        to = (game.players[proposal.to[0]].member,)  # the group shrank meanwhile; never let it become a public post
    return Intended(
        key=draft.key,
        kind=proposal.kind,
        revision=draft.revision,
        text=draft.text,
        subject=draft.subject,
        to=to,
        facts=proposal.facts if complete else (),
        complete=complete,
    )


def send(journal: Journal, game_id: int, forum: Forum, game: Game, draft: Draft, intent: Intended, say: Voice) -> None:
    """The intent is already in the journal. Raises what should hold back the account's other sendings."""
    try:
        if intent.to:
            answering = journal.message(game_id, draft.proposal.answering) if draft.proposal.answering else None
            forum.send(intent.to, intent.subject, intent.text, answering.message if answering else None)
        else:
            invites = intent.kind == "invitation" and game.setup.signup_topic
            forum.reply(invites or game.setup.topic, intent.text, picture_of(game, draft))
    except Uncertain:
        pass
    except Unsupported as error:
        why = Failed(intent.key, say.tell(error.phrase))
        journal.append(game_id, forum.now(), why, replace(intent, by_hand=True))
    except ForumError as error:
        journal.append(game_id, forum.now(), failure(intent.key, error, say))
        if not is_final(error):
            raise


def edit_header(journal: Journal, game_id: int, forum: Forum, game: Game, intent: Intended, say: Voice) -> None:
    """Doing it twice does no harm, so it needs no intent in the journal."""
    try:
        first = forum.read_page(game.setup.topic, 1).posts[0]
        if not game.is_host(first.author):
            raise Refused("watch.header_foreign")
        source = forum.read_source(first.id)
        edited = header.with_block(source, intent.text, forum.to_source, game.options.language)
        if edited != source:
            forum.edit(first.id, edited)
        shown = forum.read_page(game.setup.topic, 1).posts[0]
        likeness = fuzz.partial_ratio(_letters(to_spans(intent.text)), _letters(shown.spans))
        # The old block is much like the new one, so likeness alone would not show that the edit was dropped.
        if likeness < ALIKE or (likeness < 100 and edited != source and shown.spans == first.spans):
            raise Refused("watch.header_lost")
    except Unsupported as error:
        to_copy = replace(intent, text=header.marked(intent.text, game.options.language), by_hand=True)
        journal.append(game_id, forum.now(), Failed(intent.key, say.tell(error.phrase)), to_copy)
    except ForumError as error:
        journal.append(game_id, forum.now(), failure(intent.key, error, say))
        if not is_final(error):
            raise
    else:
        journal.append(game_id, forum.now(), Published(intent, replace(Source.of(first), at=forum.now())))


def is_final(error: ForumError) -> bool:
    return isinstance(error, Refused) and not isinstance(error, Throttled)


def failure(key: str, error: ForumError, say: Voice) -> Failed:
    return Failed(key, say.tell(error.phrase), final=is_final(error))


def picture_of(game: Game, draft: Draft) -> Picture | None:
    if days := draft.proposal.values.get("chart"):
        from poster.chart import chart_of_votes

        return chart_of_votes(days, Voice(game.options.language, game.options.zone))
    if not (draw := draft.proposal.values.get("draw")):
        return None
    from poster.pictures import draw_of_lots

    return draw_of_lots(draw, Voice(game.options.language))


def read_back(record: Record) -> Iterator[Published]:
    """Each intent in doubt that has since been seen on the forum. Of two that are alike, the likelier gets the post."""
    pairs = [(_likeness(item, entry), item, entry) for entry in record.in_doubt.values() for item in record.by_hand]
    claimed: set[int] = set()
    for likeness, item, entry in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= ALIKE and claimed.isdisjoint((item.seq, entry.seq)):
            claimed |= {item.seq, entry.seq}
            # A message's stamp may lack its seconds, but it cannot precede the intent.
            at = max(item.source.at, min(entry.at, item.post.stamp.latest))
            yield Published(entry.body, replace(item.source, at=at))
    for entry in record.in_doubt.values():
        edits = record.all(PostEdited, after=entry.seq) if entry.body.kind == "header" else []
        if pasted := next((edit for edit in edits if holds(edit.body.post, entry.body.text)), None):
            yield Published(entry.body, replace(Source.of(pasted.body.post), at=pasted.at))


def holds(post: Post, text: str) -> bool:
    return _letters(to_spans(text)) in _letters(post.spans)


def _likeness(item: HostsItem, entry: Entry[Intended]) -> float:
    intent = entry.body
    readers = {member.id for member in intent.to}
    if item.seq < entry.seq or item.to - {item.post.author.id} != readers:
        return 0
    # Another try at the same draft differs in little but its deadline.
    numbers = iter(re.findall(r"\d+", _words(item.post.spans)))
    if not all(number in numbers for number in re.findall(r"\d+", _words(to_spans(intent.text)))):
        return 0
    ours, shown = _letters(to_spans(intent.text)), _letters(item.post.spans)
    # An engine may have appended ours to a post of the host's that we had not seen yet.
    within = ours in shown if len(ours) > 40 else bool(ours) and not readers and shown.endswith(ours)
    return max(fuzz.ratio(ours, shown), ALIKE if within else 0)


def _words(spans: tuple[Span, ...]) -> str:
    return ADDRESS.sub("", "".join(span.text for span in spans))


def _letters(spans: tuple[Span, ...]) -> str:
    return "".join(filter(str.isalnum, _words(spans).casefold()))
