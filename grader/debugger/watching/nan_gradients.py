"""Notice a gradient that is not finite although its value is, at any step of a run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import jax
import jax.numpy as jnp

from grader.debugger.findings import Finding
from grader.debugger.watching.coverage import Coverage
from grader.debugger.watching.nan_advice import nan_finding
from grader.debugger.watching.replay import CannotReplay, Replay, all_finite, is_float
from grader.debugger.watching.trace_log import first_code
from grader.tracing import hooks, jax_equations, jax_tracers
from grader.tracing.places import is_user_file
from grader.tracing.signature import positional_names

_KIND, _DOING = "nan-gradient", "looking at a gradient"
_KEPT, _MOST_REPLAYS = 64, 3


@dataclass(frozen=True)
class _Value:
    """What a `grad` inside a trace differentiates."""

    tracer: Any  # It is held, so that JAX keeps the equations that make it.
    argument: str | None


@dataclass
class GradientProgram:
    jaxpr: Any
    values: list[_Value]
    name: str
    replays_left: int = _MOST_REPLAYS
    # The latest call is judged at the next, so that Python need not wait for the device.
    waiting: tuple[Callable[[], Any], Callable[[], bool]] | None = None
    # If it donates, a copy of each of its latest outputs, which may be the next call's inputs.
    copies: dict[int, tuple[Any, Any]] = field(default_factory=dict)
    donates: bool = False


class GradientLog:
    def __init__(self, note: Callable[[Finding | None], None], coverage: Coverage) -> None:
        self._note, self._coverage = note, coverage
        self._staged: list[_Value] = []
        self._programs: dict[int, GradientProgram] = {}
        self._eager_replays_left = _MOST_REPLAYS

    def forward_pass(self, value: Any, pull_back: Any, function: Any, position: int) -> Any:
        code = first_code(function)
        is_theirs = code is not None and is_user_file(code.co_filename)
        argument = positional_names(function, position + 1)[-1] if is_theirs else None
        if jax_tracers.maker_of(value):
            self._staged = [*self._staged[-_KEPT:], _Value(value, argument)]
            return pull_back
        if isinstance(value, jax.core.Tracer):
            if jax_tracers.recording_of(value) is None:
                why = "A `grad` under `vmap` or another `grad` is looked at only inside a jit."
                self._coverage.note(_KIND, why)
            return pull_back

        def checked(cotangent: Any) -> Any:
            __tracebackhide__ = True
            gradient = pull_back(cotangent)
            with self._coverage.guarding(_KIND, _DOING), hooks.unwatched():
                self._check_eagerly(value, gradient, pull_back, cotangent, argument)
            return gradient

        return checked

    def _check_eagerly(
        self, value: Any, gradient: Any, pull_back: Any, cotangent: Any, argument: str | None
    ) -> None:
        leaves = jax.tree.leaves(gradient)
        if any(isinstance(leaf, jax.core.Tracer) for leaf in leaves):
            return
        if self._eager_replays_left and not all_finite(leaves) and all_finite([value]):
            self._eager_replays_left -= 1
            backward = jax.make_jaxpr(pull_back)(cotangent)
            culprit = Replay().culprit(backward, [cotangent], is_backward=True)
            self._report(culprit, argument, "a `grad`")

    def traced(self, jaxpr: Any, name: str) -> GradientProgram | None:
        """Call this when an outermost trace ends."""
        values, self._staged = self._staged, []
        if not values:
            return None
        self._programs[id(jaxpr)] = GradientProgram(jaxpr, values, name)
        if len(self._programs) > _KEPT:
            self._judge(self._programs.pop(next(iter(self._programs))))
        return self._programs[id(jaxpr)]

    def first_run(self, jaxpr: Any, inputs: Any, donated: Sequence[bool]) -> Callable[[Any], None]:
        """Call this before a program runs, and what it returns after, with the outputs."""
        program = None
        with self._coverage.guarding(_KIND, _DOING):
            program = None if hooks.is_unwatched() else self._program_for(jaxpr)
            if program and any(donated):
                program.donates = True
                self._copy(program, [each for each, d in zip(inputs, donated, strict=True) if d])

        def after(outputs: Any) -> None:
            if program:
                self.ran(program, lambda: inputs, outputs)

        return after

    def _program_for(self, jaxpr: Any) -> GradientProgram | None:
        names = [equation.primitive.name for equation in jax_equations.open_jaxpr(jaxpr).eqns[:2]]
        if self._staged and names in (["scan"], ["while"]) and id(jaxpr) not in self._programs:
            return self.traced(jaxpr, names[0])  # A loop outside any jit has a `grad` in its body.
        return self._programs.get(id(jaxpr))

    def ran(self, program: GradientProgram, inputs: Callable[[], Any], outputs: Any) -> None:
        """Every call is looked at. `inputs` is called only if something is not finite."""
        with self._coverage.guarding(_KIND, _DOING):
            self._judge(program)
            if not program.replays_left:
                return
            leaves, copies = jax.tree.leaves(outputs), program.copies
            if program.donates:
                self._copy(program, leaves)
                leaves = [
                    program.copies[id(leaf)][1] for leaf in leaves if id(leaf) in program.copies
                ]

            def kept_inputs() -> list[Any]:
                return [copies[id(each)][1] if id(each) in copies else each for each in inputs()]

            program.waiting = kept_inputs, _finiteness(leaves)

    def finish(self) -> None:
        for program in self._programs.values():
            with self._coverage.guarding(_KIND, _DOING):
                self._judge(program)
        self._programs.clear()

    def _copy(self, program: GradientProgram, leaves: list[Any]) -> None:
        arrays = [leaf for leaf in leaves if isinstance(leaf, jax.Array)]
        with hooks.unwatched():
            copies = _copies(arrays)
        program.copies = {id(a): (a, copy) for a, copy in zip(arrays, copies, strict=True)}

    def _judge(self, program: GradientProgram) -> None:
        waiting, program.waiting = program.waiting, None
        if waiting is None:
            return
        inputs, is_finite = waiting
        with hooks.unwatched():
            if is_finite():
                return
            program.replays_left -= 1
            try:
                self._replay(program, inputs())
            except CannotReplay as cause:
                program.replays_left = 0
                self._coverage.note(
                    _KIND,
                    f"`{program.name}` gave a result that is not finite. It could not be replayed, "
                    f"because {cause}.",
                )

    def _replay(self, program: GradientProgram, inputs: list[Any]) -> None:
        if any(isinstance(each, jax.Array) and each.is_deleted() for each in inputs):
            raise CannotReplay("an input had been donated")
        is_finite: dict[int, bool] = {}
        makers = [jax_tracers.maker_of(value.tracer) for value in program.values]

        def note_value(equation: Any, results: list[Any]) -> None:
            for number, made in enumerate(makers):
                if made and jax_tracers.is_made_by(equation, made[0]):
                    is_finite[number] = all_finite([results[made[1]]])

        culprit = Replay(note_value).culprit(program.jaxpr, inputs)
        if culprit is not None and any(is_finite.values()):
            program.replays_left = 0  # What follows a NaN has nothing new to tell.
            first = next(number for number, finite in is_finite.items() if finite)
            self._report(culprit, program.values[first].argument, f"`{program.name}`")
        elif not program.replays_left or culprit is not None:
            self._coverage.note(
                _KIND,
                f"`{program.name}` gives results that are not finite, and not through a derivative "
                "of a finite value. Its later calls are not looked at. To find the cause, set "
                "`jax_debug_nans`.",
            )
            program.replays_left = 0

    def _report(self, culprit: Any, argument: str | None, subject: str) -> None:
        found = None if culprit is None else nan_finding(culprit, argument)
        self._note(found)
        if found is None:
            why = f"A gradient in {subject} is not finite, and no line of yours was found for it."
            self._coverage.note(_KIND, why)


@jax.jit
def _copies(arrays: list[Any]) -> list[Any]:
    return [jnp.copy(each) for each in arrays]


@jax.jit
def _are_finite(arrays: list[Any]) -> Any:
    return jnp.all(jnp.array([jnp.isfinite(each).all() for each in arrays]))


def _finiteness(leaves: list[Any]) -> Callable[[], bool]:
    """Start the check now, and give its result when asked."""
    floats = [leaf for leaf in leaves if is_float(leaf)]
    with hooks.unwatched():
        verdict = _are_finite(floats) if floats else True
    return lambda: bool(verdict)
