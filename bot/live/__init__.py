"""Messages that keep themselves current: the live board, and each fight's panel."""
