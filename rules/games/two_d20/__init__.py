"""The 2d20 variant: stress, injuries and Fortune."""
