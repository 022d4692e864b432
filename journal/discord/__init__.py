"""The table in a Discord channel. `reader.py` brings posts into the journal, and `announcer.py` posts its news."""
