"""Build the book and its notebooks from the lessons' one source, and serve them.

Start at `building.py`. `pages.py` and `notebooks.py` each turn a lesson into one form, and
`page_runs.py` runs its code. `scripts/` run in the pages, and `server/` answers them.
"""
