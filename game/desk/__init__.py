"""An instructor's desk: lists, classes and reports that outlast a room."""
