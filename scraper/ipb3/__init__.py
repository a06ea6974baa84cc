"""IP.Board 3."""
