"""What a club does. A server has one club at most, and `access` says who may do what in it."""
