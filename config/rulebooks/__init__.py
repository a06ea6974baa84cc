"""Rulebooks: the roles, sides, abilities and options of one club's game, as a TOML file (docs/rulebooks.md).

`schema` says what a book holds. `loading` reads one, with `inheritance` to fill it in from its base and `checks` to
find its contradictions. `editing` changes a book, `writing` saves it, and `names` turns its names into phrases.
The built-in books are the TOML files in this folder.
"""
