"""Run learners' code in another process, under limits, and bring back plain data."""
