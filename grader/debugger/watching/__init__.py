"""Watch a running program for the problems that raise nothing.

Start at `watcher.py`. It installs the hooks, and passes what they see to a log for each kind of
problem, such as `keys.py` or `syncs.py`.
"""
