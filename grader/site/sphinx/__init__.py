"""What the book adds to Sphinx, all through its public events. `../extension.py` connects them.

`sources.py` gives Sphinx each page's text, `running.py` has the pages' code run before they are
read, `html.py` finishes the pages, and `rebuilding.py` keeps a rebuild small. `manual.py` is the
much smaller extension with which `docs/` is built.
"""
