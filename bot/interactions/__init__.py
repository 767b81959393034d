"""From an interaction's arrival to its answer: who asked, in which campaign, and how the cards go back."""
