"""Tools for the people who write a course."""
