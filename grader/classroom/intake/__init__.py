"""Step 1: sort a download into hand-ins, and add them and the tables to the record.

Start at `sorting.py`. `lms.py` has the file names of each system that a download can come from.
"""
