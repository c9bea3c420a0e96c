"""Small faulty programs from a seed, and a check of their safe patches against what was meant.

What was meant is the program itself, run eagerly: with JAX where that works, and with NumPy where
it assigns to items. The check shares no code with the probes that mark a patch as safe, and it
skips the trial of the whole program, which could only reject more.
"""

import random
import runpy
import textwrap
import warnings
from dataclasses import dataclass

import jax
import jax.numpy as jnp
import numpy as np

import grader
from grader.debugger.patches.candidates import candidates

HEADER = """\
import jax
import jax.numpy as jnp
import numpy as np

LOG = []

def noted(value):
    LOG.append("noted")
    return value

def halved(value):
    return value / 2

"""
SCALARS = [
    *("x", "-x", "2 * x + 1", "0", "1.5", "x * x", "v[0]", "v.sum()", "halved(x)", "noted(x)"),
    *("jnp.sqrt(x)", "jnp.log(x)", "1 / x", "jnp.sin(x) / x", "jnp.exp(40 * x)", "y", "y * x"),
]
EARLIER = ["x * 2", "jnp.tanh(x)", "jnp.sqrt(x)", "1 / x", "v.mean()", "jnp.linalg.norm(v)"]
TESTS = ["x > 0", "x == 0", "x != 0", "x < 37", "0 < x < 1", "x > 0 and i < 3", "not x > -2", "i"]
MASKS = ["v > 0", "v > x", "v != 0", "v < v.mean()", "v > 50"]
SLICES = [":i", "i:", "i : i + 2", "i - 2 : i", "1:i", "-i:", ":-i"]
REDUCTIONS = ["sum", "mean", "max", "min", "prod", "var"]


def _branch(pick):
    test, one, other = pick(TESTS), pick(SCALARS), pick(SCALARS)
    return f"y = {pick(EARLIER)}\n" + pick(
        [
            f"if {test}:\n    return {one}\nreturn {other}",
            f"if {test}:\n    y = {one}\nreturn y",
            f"if {test}:\n    y += {one}\nelse:\n    y = {other}\nreturn y * 2",
            f"if {test}:\n    return {one}\nelif {pick(TESTS)}:\n    return 3.0\nreturn {other}",
            f"return {one} if {test} else {other}",
            f"return {pick(['max', 'min'])}({one}, {other})",
            f"if {test}:\n    LOG.append('taken')\n    y = {one}\nreturn y",
            f"if {test}:\n    v = v / {pick(['x', '2', 'v.sum()'])}\nreturn v",
        ]
    )


def _guard(pick):
    risky = pick(["jnp.sqrt(v)", "2 * jnp.log(v)", "x / v", "v**0.5", "jnp.sqrt(v).sum()"])
    return pick([f"return jnp.where(v > 0, {risky}, x)", f"return jnp.where(v <= 0, 0.0, {risky})"])


def _slice(pick):
    return pick(
        [f"return v[{pick(SLICES)}].{pick(REDUCTIONS)}() * x"] * 3
        + [f"return v.at[{pick(SLICES)}].set(x)", f"return v[{pick(SLICES)}]"]
    )


def _mask(pick):
    value = pick(["0.0", "x", "-v[m]", "1 / v[m]", "v[m] * x", "2 * v[m] + x"])
    return f"m = {pick(MASKS)}\n" + pick(
        [
            f"return v[m].{pick(REDUCTIONS)}()",
            f"return jnp.{pick(REDUCTIONS)}(jnp.outer(v, v)[m])",
            f"return v.at[m].{pick(['set', 'add', 'multiply'])}({value})",
        ]
    )


def _alias(pick):
    made = pick(["jnp.zeros(5)", "v * 2", "v", "jnp.array(v)", "v[:]"])
    alias = pick(["w = 0", "w = 0", "w = u", "w = u[1:3]"])
    store = f"u[{pick(['0', '-1', '1:3', 'i'])}] {pick(['=', '+='])} {pick(['x', '7.0'])}"
    return f"u = {made}\n{alias}\n{store}\nreturn u.sum() + jnp.sum(w) + v.sum()"


def _numpy(pick):
    value = pick(["np.tanh(v)", "np.maximum(v, x)", "np.sort(v)[i]", "np.sqrt(v)", "float(x)"])
    return f"y = {value}\n{pick(['pass', 'pass', 'LOG.append(y)'])}\nreturn y * x"


FAMILIES = [_branch, _branch, _branch, _guard, _slice, _mask, _alias, _numpy]


@dataclass
class Checked:
    text: str
    safe: int = 0
    review: int = 0
    compared: int = 0  # Inputs on which the original has a meaning.
    harm: str = ""


def check(seed, folder):
    choices = random.Random(seed)
    family = FAMILIES[seed % len(FAMILIES)]
    text = f"{HEADER}@jax.jit\ndef f(x, v, i):\n{textwrap.indent(family(choices.choice), '    ')}\n"
    path = folder / f"program_{seed}.py"
    path.write_text(text, encoding="utf-8")
    checked, f = Checked(text), runpy.run_path(str(path))["f"]
    run = (
        jax.grad(lambda v, x, i: f(x, v, i).sum())
        if family is _guard
        else lambda v, x, i: f(x, v, i)
    )
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        found = grader.explain(run, jnp.array([1.0, 2, 0, -4, 5]), jnp.float32(0.5), jnp.int32(2))
        for candidate in (c for each in found.findings for c in candidates(text, each)):
            checked.review += candidate.condition is not None
            if candidate.condition is None:
                checked.safe += 1
                _compare(checked, candidate.text, family, np.random.default_rng(seed))
    return checked


def _compare(checked, patched_text, family, generator):
    eager = checked.text.replace("@jax.jit\n", "")
    if family is _alias:
        eager = eager.replace("import jax.numpy as jnp", "import numpy as jnp")
    meant, patched = {}, {}
    exec(eager, meant)
    exec(patched_text, patched)
    gradient = jax.jit(_gradient(patched["f"]))
    for x, i in zip(
        [0, -3, 1, 0.25, 40, -0.5, 3, 1.5], generator.permutation(np.arange(-7, 9)), strict=False
    ):
        v = generator.choice([-2.0, 0, 0, 0.5, 1, 3, 60], 5).astype(np.float32)
        arguments = jnp.float32(x), jnp.asarray(v), jnp.int32(i)
        try:
            given = (np.float32(x), v.copy(), int(i)) if family is _alias else arguments
            wanted = meant["f"](*given)
        except (ValueError, IndexError):  # The maximum of nothing, or an index out of range.
            if family is _alias:
                checked.harm = f"The original raises for i={i}, and the patch is silent."
            continue
        checked.compared += 1
        pairs = [(wanted, patched["f"](*arguments)), (len(meant["LOG"]), len(patched["LOG"]))]
        if family not in (_alias, _numpy):
            for right, got in zip(
                _gradient(meant["f"])(*arguments), gradient(*arguments), strict=True
            ):
                # The point of a guard is to replace a NaN.
                is_mended = (family is _guard) & ~np.isfinite(right)
                pairs.append((np.where(is_mended, got, right), got))
        for right, got in pairs:
            if np.shape(right) != np.shape(got) or not np.allclose(right, got, 1e-4, 1e-5, True):
                checked.harm = f"For x={x}, v={v}, i={i}: {got}, not {right}, from\n{patched_text}"


def _gradient(f):
    return jax.grad(lambda x, v, i: jnp.sum(jnp.asarray(f(x, v, i), float)), argnums=(0, 1))
