"""Decide what kind of tracing problem an exception is, if it is one."""

import ast
from collections.abc import Callable
from dataclasses import replace

import jax

from grader.debugger.errors import (
    concrete,
    control_flow,
    custom_rules,
    donated,
    foreign,
    gradients,
    leaks,
    mapping,
    metadata,
    non_arrays,
    refs,
    shardings,
    sizes,
    unhashable,
)
from grader.debugger.errors.failure import Failure
from grader.debugger.evidence import values_in
from grader.debugger.findings import Finding
from grader.tracing import libraries, source

# JAX raises plain TypeErrors, ValueErrors and IndexErrors for these, in words that vary by version.
_SLICE = ("Slice entries must be static", "Array slice indices must have static")
_NOT_AN_ARRAY = ("as an abstract array", "not a valid JAX type", "not a valid JAX array type")
_CARRY = ("carry input and carry output", "scan body output must be a pair")
_BRANCH = ("branch outputs must have", "branches must have equal", "fun output must have")
_STATIC = ("Non-hashable static arguments", "Static arguments should be comparable")
_WANTED_A_VALUE = (
    "Shapes must be 1D sequences",
    "unhashable type",
    "unsupported format string",
    "expected a sequence of integers",
    "parameters to jaxpr equations must have __hash__",
    "indices must be integers",
    "'list' and",
)
_TRANSFORMED = frozenset({"vmap_f", "value_and_grad_f", "jacfun"})

Diagnoser = Callable[[Failure], Finding | None]


def diagnose(
    error: BaseException, on_fault: Callable[[Exception], None] = lambda fault: None
) -> Finding | None:
    """Turn an exception into a finding.

    The result is None if the error has nothing to do with tracing. If the diagnosis itself fails,
    that fault goes to `on_fault`.
    """
    try:
        failure = Failure(error)
        diagnoser = _diagnoser(failure) if failure.user_frames else None
        found = diagnoser(failure) if diagnoser else None
        return _with_evidence(found, failure) if found else None
    except Exception as fault:  # A diagnosis must never replace the error that it is about.
        on_fault(fault)
        return None


def _with_evidence(found: Finding, failure: Failure) -> Finding:
    site = failure.site
    scope = source.function_node(site.frame.f_code) or source.statement_at(site.place)
    covers = scope and scope.lineno <= found.line <= (scope.end_lineno or 0)
    if not (scope and covers and found.file == site.place.file):
        return found
    is_there = found.line == site.line and isinstance(site.node, ast.expr)
    expression = ast.unparse(site.node) if site.node and is_there else ""
    return replace(found, expression=expression, values=values_in(scope, site.names))


def _diagnoser(failure: Failure) -> Diagnoser | None:
    errors, error = jax.errors, failure.error
    if failure.says(*donated.TWICE):
        return donated.donated_twice
    if failure.says(*donated.PHRASES):
        return donated.donated_buffer
    if custom_rules.concerns_a_rule(failure):
        return custom_rules.closure_in_a_rule
    if failure.type_name in ("TraceContextError", "JaxTransformError"):
        return leaks.flax_state
    if isinstance(error, errors.UnexpectedTracerError):
        return leaks.leaked_tracer
    if isinstance(error, errors.NonConcreteBooleanIndexError):
        return concrete.boolean_mask
    refusal = _refused_conversion(failure)
    if refusal:
        called_at_top = not failure.is_under_transformation and failure.library != "jax"
        if called_at_top and not _traces_within(failure):
            return leaks.leaked_tracer
        return refusal
    if failure.type_name == "ShardingTypeError":
        return shardings.sharding_mismatch
    if misuse := refs.diagnoser(failure):
        return misuse
    if isinstance(error, (TypeError, ValueError, IndexError, NotImplementedError)):
        return _diagnoser_of_a_plain_error(failure)
    return None


def _diagnoser_of_a_plain_error(failure: Failure) -> Diagnoser | None:
    """For the errors that JAX has no class for, which only their words tell apart."""
    if failure.says(metadata.PHRASE):
        return metadata.uncomparable_metadata
    if failure.says(*_STATIC):
        in_jax = failure.says("Tracer") and failure.library == "jax" and "jit" not in failure.callee
        in_jax &= not failure.functions_entered & _TRANSFORMED
        return concrete.needs_a_value if in_jax else unhashable.unhashable_static
    if failure.says("Tracer") and failure.says(*_WANTED_A_VALUE):
        return concrete.needs_a_value
    if failure.says("Tracer", "Traced") and failure.says(*_SLICE):
        return concrete.dynamic_slice
    if failure.says("requires ndarray or scalar") and failure.library in libraries.KNOWN:
        return non_arrays.non_array_in_a_librarys_tree
    by_phrase: list[tuple[tuple[str, ...], Diagnoser]] = [
        (_NOT_AN_ARRAY, non_arrays.non_array_argument),
        (mapping.PHRASES, mapping.axis_mismatch),
        (_CARRY, control_flow.carry_mismatch),
        (_BRANCH, control_flow.branch_mismatch),
        (gradients.PHRASES, gradients.not_differentiable),
        (("JAX arrays are immutable",), concrete.item_assignment),
        (("unhashable type",), unhashable.unhashable_body),
    ]
    return next((diagnoser for phrases, diagnoser in by_phrase if failure.says(*phrases)), None)


def _refused_conversion(failure: Failure) -> Diagnoser | None:
    errors, error = jax.errors, failure.error
    conversions = (errors.ConcretizationTypeError, errors.TracerIntegerConversionError)
    node = failure.site.node
    if isinstance(node, ast.Subscript) and isinstance(
        error.__cause__ or error.__context__, conversions
    ):
        return foreign.numpy_on_tracer  # NumPy wraps the refusal of `array[i] = tracer`.
    if isinstance(error, errors.TracerArrayConversionError):
        is_size = failure.library == "jax" or sizes.is_numpy_size(failure)
        return concrete.needs_a_value if is_size else foreign.numpy_on_tracer
    if isinstance(error, errors.TracerBoolConversionError):
        in_jax = failure.library == "jax" and not failure.asking_library
        return concrete.needs_a_value if in_jax else concrete.python_branch
    return concrete.needs_a_value if isinstance(error, conversions) else None


def _traces_within(failure: Failure) -> bool:
    """The user's line called a transformed function that has no code of theirs in it."""
    return any(name.startswith(("trace_to", "infer_params")) for name in failure.functions_entered)
