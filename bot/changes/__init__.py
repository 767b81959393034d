"""Making changes: performing an action, undoing, amending, choosing who is told, and saving."""
