"""Lessons: their file format, where they are found, and the page that plays them."""
