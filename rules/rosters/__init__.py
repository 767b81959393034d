"""A roster as rows of text, a character to each: reading one, planning its import, and writing one."""
