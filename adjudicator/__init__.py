"""The rules of the game. There is no I/O, clock or chance here: the time and the seed arrive as arguments.

`record/` holds what the journal stores, and `game/` rebuilds the game from it. `review.py` judges the running phase
with `day/` and `night/`, which call `reading/` to understand the players' words. `proposals/` turns the review into
what the host is asked to publish, and `validation/` checks what he decides. Docstrings cite the rules by letter
and number. Those with C or K are in docs/voting.md and docs/rulebooks.md, and the others in docs/rules.md.
"""
