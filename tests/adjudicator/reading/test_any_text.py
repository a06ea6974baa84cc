"""No text and no name breaks the readers, and whoever they name is a player."""

from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from adjudicator.reading import hints
from adjudicator.reading.floor import asks_for_floor
from adjudicator.reading.letters.orders import read_message
from adjudicator.reading.letters.sender import Sender, vocabulary_of
from adjudicator.reading.names.players import Names
from adjudicator.reading.votes.bare_votes import read_name_alone
from adjudicator.reading.votes.coloured_votes import read_marks
from config.rulebooks.loading import built_in
from scraper.model import Span

WORDS = "Коля Колю не нет голосую против убиваю проверка себя его за город продли пас или если а , . ? \n : Max 7 слово"
texts = st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=6), max_size=12).map(" ".join)
styles = {
    "bold": st.booleans(),
    "colour": st.sampled_from([None, "#008000"]),
    "struck": st.sampled_from([False] * 5 + [True]),
}
posts = st.lists(st.builds(Span, texts, **styles), max_size=4).map(tuple)


def everyone_named(spans, names):
    requests = [
        read_message(spans, names, Sender("1", vocabulary_of(built_in(), power)), "order")
        for power in ("sheriff", "maniac", "doctor")
    ]
    marks = [*read_marks(spans, names), *filter(None, [read_name_alone(spans, names)])]
    for judge in (asks_for_floor, partial(hints.claims_role, book=built_in()), hints.complains, hints.is_flood):
        judge(spans)
    hints.gives_no_reason(spans, names)
    hints.suspects_someone(spans, names, "1")
    return {
        *(player for request in requests for player in (request.target, *request.candidates)),
        *(player for mark in marks for player in (mark.player, *mark.candidates)),
        *(player for player, _ in hints.names_role("".join(span.text for span in spans), names, built_in())),
        *(player for pair in names.confusable() for player in pair),
    } - {None}


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(posts, texts)
def test_any_post_and_name(spans, name):
    assert everyone_named(spans, Names({"1": ["Коля"], "2": ["Max_7", "Не спящий"], "3": [name]})) <= {"1", "2", "3"}


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(texts)
def test_a_quote_changes_no_vote(text):
    names, vote = Names({"1": ["Коля"], "2": ["Max_7"]}), Span("Max", bold=True, colour="#008000")
    quote = Span(text, bold=True, colour="#008000", within="quote")
    assert read_marks((quote, vote, quote), names) == read_marks((vote,), names)


def test_thousands_of_green_runs():
    spans = (Span("Коля", bold=True, colour="#008000"), Span(" и ")) * 3000
    assert everyone_named(spans, Names({"1": ["Коля"]})) == {"1"}
