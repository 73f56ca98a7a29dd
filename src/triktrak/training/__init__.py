"""Training nets, and measuring players against each other."""
