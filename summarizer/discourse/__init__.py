"""What the words of one sentence refer to in others."""
