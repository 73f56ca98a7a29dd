"""Games in progress: seats, dice, the bot, undo, the score, and keeping them."""
