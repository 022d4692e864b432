"""The dice game's moves."""
