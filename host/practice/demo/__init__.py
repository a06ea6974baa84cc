"""A whole game to try the product on: the practice board, twelve scripted players and the real daemon."""
