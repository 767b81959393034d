"""From the command line to a running bot, or to the demo."""
