"""The loop that reads the forum, keeps deadlines, publishes and raises alerts."""
