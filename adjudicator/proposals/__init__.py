"""Each module here proposes one kind of post or message. `in_order` gathers them all."""
