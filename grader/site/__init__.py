"""Build the book and its notebooks from the lessons' one source."""
