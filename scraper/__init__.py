"""Speaks to a forum: logs in, reads pages into posts of styled spans, submits forms. It knows no Mafia."""
