"""The stored club: its members, results, ladders and tournaments."""
