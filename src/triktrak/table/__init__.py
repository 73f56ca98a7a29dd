"""Games in progress: seats, dice, the bot, undo and the score."""
