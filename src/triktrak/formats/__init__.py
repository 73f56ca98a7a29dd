"""Files and texts that other programs read and write."""
