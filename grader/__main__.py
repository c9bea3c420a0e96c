import os
import sys

# `python -m` puts the current folder first, where a student's pickle.py would then be imported.
if not sys.flags.safe_path and sys.path[0] == os.getcwd():
    del sys.path[0]

from grader.cli.main import main

main()
