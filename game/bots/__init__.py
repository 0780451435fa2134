"""Computer players. They see what a player sees, plus the dictionary."""
