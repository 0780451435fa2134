"""Who knew which word: the record of a match, and the forms in which an instructor reads it."""
