"""What students have answered, and what follows: where they stand, what to ask next, reports."""
