"""A forum of our own, for the demo, for replays and for the tests."""
