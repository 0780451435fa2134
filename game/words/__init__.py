"""Word lists, the dictionary, the list reader and the classroom filter."""
