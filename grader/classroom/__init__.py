"""Many submissions in; grades, feedback and gradebooks out."""
