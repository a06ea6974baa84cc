"""A web server on loopback that lives as long as a `with` block."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server


@contextmanager
def serve(app: Flask, port: int = 0) -> Iterator[str]:
    """Yields the root address, with no slash at its end. Port 0 is any free one."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request has to wait
    sockets: dict[int, Any] = {}
    server: Any = create_server(app, sockets, host="127.0.0.1", port=port)
    loop = Thread(target=server.run, name="practice-board", daemon=True)
    loop.start()
    try:
        yield f"http://127.0.0.1:{server.effective_port}"
    finally:
        server.task_dispatcher.shutdown()
        # The loop ends when its sockets are closed, which is safe only in its own thread.
        server.trigger.pull_trigger(lambda: wasyncore.close_all(sockets))
        loop.join()
