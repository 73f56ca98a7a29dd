"""What a player keeps to learn from: analysed matches, drills and progress."""
