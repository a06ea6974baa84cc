"""Settings, the numbers of the rules, and every word that a host or a player reads."""
