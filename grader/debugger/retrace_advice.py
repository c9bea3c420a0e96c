"""What to do about each way in which a cache key can change."""

import re

from grader.tracing.signature import Change

_FIXES = {
    "shape": "pad it to one size, or to a few bucket sizes, and mask the padding.",
    "dtype": "give it the same dtype on every call, for example with `jnp.asarray(value, dtype)`.",
    "weak type": (
        "a Python number is weakly typed, and an array usually is not. Pass the same sort each "
        "time. For loop state, start with an explicit dtype: `jnp.zeros((), jnp.float32)`."
    ),
    "structure": (
        "keep the same containers and keys on every call. Start with zeros in place of `None` or "
        "a missing entry, and keep a list that grows in an array of fixed size."
    ),
    "metadata": "metadata is part of the cache key. Make a field that keeps changing a leaf.",
    "static value": (
        "a value that keeps changing should be traced: pass it as an ordinary argument."
    ),
    "identity": (
        "make it once and reuse it, or let it compare by value, as a frozen dataclass does."
    ),
    "call": "pass the arguments the same way on every call.",
    "placement": (
        "place it the same way before every call. `jax.device_put` with a device or a sharding "
        "commits an array, and a jit's results then inherit that: give the starting value the "
        "same sharding too, or give neither one."
    ),
}
_NEW_FUNCTION = (
    "make that function once, at the top level, and pass the numbers that it closes over as traced "
    "arguments. `partial` makes a new object on each call, and `jax.tree_util.Partial` helps only "
    "if the function inside it stays the same."
)


_MODES = ("deterministic", "use_running_average")
_IN_EQUINOX = (
    "Equinox's `filter_jit` treats every Python number as static. Pass an array in its place, as "
    "in `jnp.asarray(value)`."
)
_IN_DIFFRAX = (
    "define the vector field once, and give it the numbers that vary through `diffeqsolve`'s "
    "`args`, as arrays."
)
_IN_NUMPYRO = (
    "make one `MCMC(..., jit_model_args=True)`, and call its `run` for each data set. With `SVI`, "
    "jit `svi.update` once and pass the data to that."
)
_IN_OPTAX = (
    "build one optimiser with `optax.inject_hyperparams`, jit its `update` once, and set what "
    "varies in the state's `hyperparams`."
)
_NEW_JIT = (
    "make the jitted function once, outside the loop or the calling function, and pass what it "
    "closed over as arguments."
)
_IN_FLAX = (
    "a module's plain attributes are static. Keep one that changes in an `nnx.Variable`, or pass "
    "it as an argument."
)
_FLAX_MODE = (
    "call `model.train()` once before the first step, so that the model starts in the mode that "
    "it returns to."
)
_MODE_ON_ARRIVAL = (
    "the mode in which a model arrives is in the cache key. Call `model.train()` or `model.eval()` "
    "before the jitted call, so that each jitted function meets only one mode."
)
_LOST_LEAF = (
    "start without that leaf. An integer array has no gradient, so an optimiser's state drops it "
    "in the first step: make the state from `eqx.filter(model, eqx.is_inexact_array)`."
)


def advice_on(change: Change, library: str = "") -> str:
    """Say how to avoid a retrace that this change caused. `library` is the one whose jit it was."""
    is_setting = change.aspect in ("static value", "metadata") and not change.of_function
    if library == "numpyro" and change.aspect in ("identity", "static value"):
        return _IN_NUMPYRO
    if library == "diffrax" and change.of_function:
        return _IN_DIFFRAX
    if (
        is_setting
        and library in ("equinox", "diffrax")
        and re.fullmatch(r"[-+.\de]+", change.after)
    ):
        return _IN_EQUINOX
    if is_setting and change.of_nnx_module:
        return _MODE_ON_ARRIVAL if change.path.endswith(_MODES) else _IN_FLAX
    if library == "equinox" and change.aspect == "structure" and change.after == "no leaf":
        return _LOST_LEAF
    if is_setting and library == "flax" and "." in change.path:
        return _FLAX_MODE if change.path.endswith(_MODES) else _IN_FLAX
    return _NEW_FUNCTION if change.of_function else _FIXES[change.aspect]


def advice_on_a_new_jit(library: str) -> str:
    """Say how to avoid making a jit again. `library` is the one that made the jitted function."""
    return {"numpyro": _IN_NUMPYRO, "optax": _IN_OPTAX}.get(library, _NEW_JIT)
