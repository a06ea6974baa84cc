"""What anyone may read: the list of topics, a topic's pages and their pictures."""

from flask import Response, redirect, request
from flask.typing import ResponseReturnValue

from host.practice.phpbb.display import Pager
from host.practice.phpbb.visit import Visit
from scraper.errors import Refused


def index(visit: Visit) -> str:
    return visit.page("index.html", topics=list(reversed(visit.board.topics.values())))


def topic(visit: Visit) -> ResponseReturnValue:
    size = visit.board.quirks.posts_per_page
    if post_id := request.args.get("p", type=int):
        try:
            found = visit.board.topic_of(str(post_id))
        except Refused:
            if "t" in request.args:
                return redirect(visit.link("viewtopic", t=request.args["t"]))
            visit.stop("no_topic", 404)
        # A deleted post still leads to the page where it stood.
        start = sum(int(post.id) < post_id for post in found.posts) // size * size
    else:
        found = visit.board.topic(request.args.get("t", ""))
        start = request.args.get("start", 0, type=int)
    return visit.page("topic.html", topic=found, pager=Pager(len(found.posts), size, start))


def picture(visit: Visit) -> Response:
    """A post has at most one picture, which goes by the post's id."""
    found = visit.board.get(request.args.get("id", "")).picture or visit.stop("no_post", 404)
    return Response(found.png, mimetype="image/png", headers={"X-Content-Type-Options": "nosniff"})
