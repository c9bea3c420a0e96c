from typing import Any

import jax
import jax.numpy as jnp


def call(answer: Any, counts: jax.Array, decay: float, label: str, votes: jax.Array) -> Any:
    return answer.update_tally(answer.Tally(counts, decay, label), votes).counts


def checks_counts(answer: Any, counts: jax.Array, decay: float, label: str, votes: Any) -> bool:
    for bad in (counts[0], counts[None]):
        try:
            answer.Tally(bad, decay, label)
        except ValueError:
            continue
        return False
    return True


def is_a_pytree(answer: Any, counts: jax.Array, decay: float, label: str, votes: Any) -> str:
    tally = answer.Tally(counts, decay, label)
    if len(jax.tree.leaves(tally)) != 2:
        return f"A Tally should have 2 leaves, and yours has {len(jax.tree.leaves(tally))}."
    result = answer.update_tally(tally, votes)
    if result is tally or not isinstance(result, answer.Tally):
        return "update_tally does not return a new Tally."
    if result.label != label or abs(result.decay - decay) > 1e-6:
        return "The new Tally does not have the old one's decay and label."
    try:
        stacked = jax.tree.map(lambda *leaves: jnp.stack(leaves), tally, tally)
        named = jax.tree.map(lambda leaf: "a string", tally)
    except (TypeError, ValueError, AttributeError) as error:
        return f"When jax.tree.map rebuilt a Tally with other leaves, your code raised {error!r}."
    kept = stacked.counts.shape == (2, *counts.shape) and stacked.label == label
    if not (kept and named.counts == named.decay == "a string"):
        return "A Tally that jax.tree.map rebuilt does not hold the leaves that it was given."
    return ""
