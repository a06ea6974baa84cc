"""The rules of the game. No I/O, clock or chance: time and the seed arrive as arguments."""
