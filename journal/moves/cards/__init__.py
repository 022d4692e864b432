"""The card game's moves."""
