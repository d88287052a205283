"""What a game is played with. It holds no rule but the shape of its components."""
