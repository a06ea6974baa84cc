"""Reads what players mean by what they type. Two rules hold throughout.

An act is taken only when the words that carry it are understood, and whatever may be an act is reported as unclear.

votes/     `ways` chooses `coloured_votes`, `bold_votes` or `keyword_votes` by the club's way of voting.
           A green name is a vote unless a check in `vote_objections.objection` holds of the words around it, or
           `vote_context.is_understood` fails for the other words inside the green. `several_votes` joins the votes
           of one post. `near_votes` reads a post with no green, and `bare_votes` one that must hold a name alone.
letters/   `orders` reads a message in steps: `clauses` cuts it up, `keywords` finds the words for acts, `statements`
           says what each clause orders, `certainty` whether plainly enough, and `final_statement` which order stands.
           `sender` chooses the words by the sender's role. `sides`, `extensions` and `answers` read the other requests.
names/     `players` tells whom a text names, for both votes and letters.
text/      All the others build on its words, spellings and colours.

The modules beside these folders read everything else: a request for the floor or a count, a hint, and an alias.
The words of votes are in `vote_words`, those for acts and roles in `role_words`, and the rest of a letter's in
`order_words`. To teach the program a new verb for a shot, add it to `role_words.ACTS`.
Codes such as V1 and N11 are the rules of docs/rules.md.
"""
