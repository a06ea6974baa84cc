"""phpBB 3.3 with prosilver or a style made from it."""
