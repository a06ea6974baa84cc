"""The practice board over HTTP, as phpBB 3.3 serves it in the prosilver style."""

from host.practice.phpbb.app import PhpbbApp, create_app
from host.practice.phpbb.server import serve

__all__ = ["PhpbbApp", "create_app", "serve"]
