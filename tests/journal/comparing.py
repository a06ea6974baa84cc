"""Compares JSON of today with what an earlier version stored or printed."""


def trimmed(now, then):
    """Today's answer without the keys that the stored one lacks, since a later version may add keys."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: trimmed(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(trimmed, now, then))
    return now
