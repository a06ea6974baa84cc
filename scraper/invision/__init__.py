"""Invision Community 4, and reading version 5."""
