"""All that faces the host: the commands, the daemon and the ways to reach them."""
