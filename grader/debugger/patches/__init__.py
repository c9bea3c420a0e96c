"""Turn a finding's remedies into patches, and say how far each can be trusted.

Start at `candidates.py`, which maps a remedy to its patchers. A patcher writes the new text, and
checks its own preconditions with `analysis.py`. `probes.py` then compares the old and the new lines
on inputs that the run never had, and `search.py` reruns the whole program. A patch is safe only if
it passes all three.
"""
