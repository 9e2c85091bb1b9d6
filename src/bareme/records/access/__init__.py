"""Who may come in, when they may hand in, and what they may see."""
