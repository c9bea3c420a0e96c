import functools
from types import ModuleType
from typing import Any

from jax import export


@functools.cache
def _made(answer: ModuleType) -> Any:
    return answer.export_trend()


def call(answer: ModuleType, readings: Any) -> Any:
    # A plain function has its values checked too. The rule then says what it lacks.
    made = _made(answer)
    return getattr(made, "call", made)(readings)


def is_one_export(answer: ModuleType, readings: Any) -> bool:
    return isinstance(_made(answer), export.Exported)
