from typing import Any

import jax


def rejects_bad_lengths(answer: Any, pixels: jax.Array) -> str:
    # No values exist under eval_shape, so only a check on the shape can raise.
    try:
        jax.eval_shape(lambda flat: answer.flat_thumbnails(flat), pixels)
    except ValueError:
        return "ValueError"
    except Exception as error:
        return type(error).__name__
    return "nothing"
