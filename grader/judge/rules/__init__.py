"""The rules that a spec can list. To add one, write it in a module here, and export it below.

A rule is a function that returns a `Rule`, whose `judge` gets a `Trial` and returns a `Problem` or
None. `program.no_host_callback` is a short one to copy. The trial has what the worker saw: each
call in `observations`, and the traced program in `program(case)`. Only a rule that needs something
new from the worker has to touch `runner/`: add it to `messages.py`, and measure it in `child/`.
"""

from grader.judge.rules.compilation import compiles_at_most, reuses_compilation
from grader.judge.rules.custom import Complaint, Run, custom_rule
from grader.judge.rules.devices import (
    has_sharding,
    no_collective,
    no_host_transfer,
    temporary_memory_within,
)
from grader.judge.rules.given import runs_once_per_input, stays_out_of_trace, uses_given
from grader.judge.rules.own_jit import runs_under_jit
from grader.judge.rules.program import does_not_unroll, no_host_callback, stays_in_32_bits
from grader.judge.rules.transforms import works_inside_jit, works_under_grad, works_under_vmap

# `grader.spec` offers all of these.
__all__ = [
    "Complaint",
    "Run",
    "compiles_at_most",
    "custom_rule",
    "does_not_unroll",
    "has_sharding",
    "no_collective",
    "no_host_callback",
    "no_host_transfer",
    "reuses_compilation",
    "runs_once_per_input",
    "runs_under_jit",
    "stays_in_32_bits",
    "stays_out_of_trace",
    "temporary_memory_within",
    "uses_given",
    "works_inside_jit",
    "works_under_grad",
    "works_under_vmap",
]
