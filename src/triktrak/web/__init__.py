"""The server, and in `static` the board that it serves."""
