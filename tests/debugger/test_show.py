import collections
import dataclasses
import functools
import html

import jax
import jax.numpy as jnp
import pytest
from jax import lax

import grader
from grader.debugger.stepping.record import record_trace
from grader.tracing import jax_tracers


def rescale(values, by):
    return values * by


@functools.partial(jax.jit, static_argnames="times")
def pipeline(params, x, times):
    width = x.shape[0]
    for _ in range(times):
        x = rescale(x, params["gain"])

    def add(total, value):
        return total + value, None

    total, _ = lax.scan(add, jnp.float32(0), x)
    return lax.cond(total > 0, lambda: jnp.sin(total), lambda: total / width)


ARGUMENTS = ({"gain": jnp.float32(2)}, jnp.ones(3))


def source_of(picture, step):
    listing = picture.listings[step.listing]
    return listing.lines[step.line - listing.first_line].strip()


def recorded(picture):
    return [
        (
            line.text.split(" = ")[1].split()[0].partition("[")[0],
            source_of(picture, step),
            line.depth,
        )
        for step in picture.steps
        for line in step.program
        if line.is_equation
    ]


def test_each_equation_is_linked_to_its_line_through_helpers_loops_and_bodies():
    pipeline(*ARGUMENTS, times=2)  # JAX's caches must not hide anything.
    equations = recorded(record_trace(pipeline, ARGUMENTS, {"times": 2}))
    assert equations.count(("mul", "return values * by", 0)) == 2
    assert ("add", "return total + value, None", 1) in equations
    assert ("scan", "total, _ = lax.scan(add, jnp.float32(0), x)", 0) in equations
    assert {("sin", 1), ("div", 1), ("cond", 0)} <= {(name, depth) for name, _, depth in equations}


def test_names_are_static_with_values_or_traced_with_types():
    picture = record_trace(pipeline, ARGUMENTS, {"times": 2})
    [step] = [step for step in picture.steps if source_of(picture, step) == "width = x.shape[0]"]
    assert {(row.name, row.role, row.text) for row in step.names} == {
        ("params['gain']", "traced", "f32[]"),
        ("x", "traced", "f32[3]"),
        ("times", "static", "2"),
        ("width", "static", "3"),
    }
    assert [(row.name, row.text) for row in picture.key][1:] == [
        ("params['gain']", "f32[]"),
        ("x", "f32[3]"),
        ("times", "2"),
    ]


def test_a_failing_trace_is_shown_up_to_its_line():
    def clip(x, limit):
        doubled = x * 2
        if limit:
            return doubled
        return x

    picture = record_trace(clip, (1.0, 3), {})
    assert (source_of(picture, picture.steps[-1]), picture.steps[-1].failed) == ("if limit:", True)
    assert recorded(picture)[0][:2] == ("mul", "doubled = x * 2")
    assert (picture.finding.kind, picture.finding.argument) == ("python-branch", "limit")
    assert grader.show(clip, 1.0, 3, static_argnums=1).findings == []


def test_arguments_that_jit_refuses_are_diagnosed_and_other_errors_pass_through():
    assert [f.argument for f in grader.show(rescale, 1.0, "twice").findings] == ["by"]
    with pytest.raises(TypeError, match="incompatible shapes"):
        grader.show(rescale, jnp.ones(2), jnp.ones(3))
    with pytest.raises(ValueError, match="no argument 'bye'"):
        grader.show(rescale, 1.0, 2.0, static_argnames="bye")


def test_an_operation_is_named_even_where_jax_hides_it_behind_a_shared_primitive():
    names = {name for name, _, _ in recorded(record_trace(first_two, (jnp.ones(3),), {}))}
    assert "call_hi_primitive" not in names
    assert names & {"nonzero", "scatter-add"}  # Before JAX 0.12 it is made of simpler operations.


def first_two(x):
    return jnp.nonzero(x, size=2)


@pytest.mark.parametrize(
    ("statement", "leaks"),
    [
        ("KEPT.append(x * 2)", True),
        ("global LAST; LAST = x", True),
        ("closed['x'] = x", True),
        ("self.last = x", True),
        ("own = []; own.append(x)", False),
        ("KEPT.append(x.shape)", False),
        ("KEPT.append(x); KEPT.pop()", False),
    ],
)
def test_a_tracer_that_is_left_behind_is_pointed_out(load, statement, leaks):
    program = load(f"""
        KEPT = []
        def make():
            closed = {{}}
            class Model:
                def run(self, x):
                    {statement}
                    return x
            return Model().run
    """)
    found = grader.show(program["make"](), 1.0).findings
    assert [(f.kind, f.code) for f in found] == ([("leaked-tracer", statement)] if leaks else [])


def test_showing_compiles_nothing_and_leaves_the_cache_alone():
    fresh = jax.jit(lambda x: x * 3)
    grader.show(fresh, 1.0)
    with grader.observe(quiet=True) as seen:
        fresh(1.0)
        grader.show(fresh, 1.0)
        fresh(2.0)
    assert (seen.traces, seen.compiles) == (1, 1)


def test_a_huge_trace_is_folded_without_losing_an_equation():
    def long(x):
        for _ in range(10_000):
            x = lax.sin(x)
        return x

    picture = record_trace(long, (1.0,), {})
    assert picture.equations == 10_000
    assert len(picture.steps) < 20


def test_without_jaxs_internals_the_steps_and_the_whole_jaxpr_remain(monkeypatch):
    monkeypatch.setattr(jax_tracers, "open_recording", lambda: None)
    picture = record_trace(rescale, (1.0, 2.0), {})
    assert "mul" in picture.jaxpr
    assert source_of(picture, picture.steps[-1]) == "return values * by"


@functools.partial(jax.tree_util.register_dataclass, data_fields=["w"], meta_fields=["name"])
@dataclasses.dataclass
class Layer:
    w: jax.Array
    name: str


def test_a_tree_shows_paths_metadata_and_rejected_leaves():
    pair = collections.namedtuple("Pair", "left right")
    shown = grader.show({"layers": [Layer(jnp.ones((2, 3)), "first")], "p": pair(None, "text")})
    text = repr(shown)
    assert ".w: f32[2,3]" in text
    assert "static metadata: ('first',)" in text
    assert ".right: str 'text'  ✗ jit rejects this leaf" in text
    assert "2 leaves, 1 that jit would reject" in text
    assert "tree['layers'][0].w" in html.unescape(shown._repr_html_())


def test_a_huge_tree_is_folded_but_its_one_bad_leaf_is_drawn():
    shown = grader.show([1.0] * 9_999 + ["text"])
    assert shown._repr_html_().count("gr-box gr-") < 30
    assert "[9999]: str 'text'" in repr(shown)


def test_users_text_stays_text_and_nothing_is_fetched():
    attack = "</script><img src=x onerror=alert(1)>"

    def labelled(x, label):
        return x["<img src=y>"]  # <img src=z>

    outputs = [
        grader.show({attack: attack}),
        grader.show(labelled, {"<img src=y>": 1.0}, attack, static_argnums=1),
        grader.explain(jax.jit(labelled), {attack: attack}, 1),
    ]
    for page in (output._repr_html_() for output in outputs):
        assert "&lt;img" in page
        assert "<img" not in page
        assert "http" not in page.replace('href="http', "")


def test_under_python_dash_c_generated_code_is_not_stepped_into(monkeypatch):
    monkeypatch.setattr("sys.argv", ["-c"])
    program = (
        "import dataclasses\n"
        "@dataclasses.dataclass\n"
        "class Gain:\n"
        "    by: int\n"
        "def louder(x):\n"
        "    return x * Gain(2).by\n"
    )
    exec(program, namespace := {"__name__": "__main__"})
    picture = record_trace(namespace["louder"], (1.0,), {})
    assert (len(picture.listings), picture.equations) == (1, 1)


@pytest.mark.parametrize(
    "function", [jnp.sum, jax.jit(jnp.sum), jax.grad(jnp.sum), jax.vmap(jnp.sin), abs]
)
def test_a_function_with_no_line_of_the_users_is_still_shown(function):
    shown = grader.show(function, jnp.ones(3))
    assert "no lines of yours to step through" in shown._repr_html_()
    assert " = " in repr(shown)
