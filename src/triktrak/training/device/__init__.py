"""Training in which a GPU plays, labels and learns, through PyTorch."""
