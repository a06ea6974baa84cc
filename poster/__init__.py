"""Turns proposals into drafts, and publishes an approved one exactly once."""
