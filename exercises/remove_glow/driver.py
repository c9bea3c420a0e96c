from types import ModuleType
from typing import Any

import jax
from jax.sharding import AxisType, Mesh, NamedSharding, PartitionSpec

SPECS = {
    "split by row": PartitionSpec("chips", None),
    "split by column": PartitionSpec(None, "chips"),
    "replicated": PartitionSpec(),
}


def sharding_of(layout: str) -> NamedSharding:
    mesh = Mesh(jax.devices()[:4], ("chips",), axis_types=(AxisType.Explicit,))
    return NamedSharding(mesh, SPECS[layout])


def call(answer: ModuleType, image: Any, glow: Any, image_layout: str, glow_layout: str) -> Any:
    image = jax.device_put(image, sharding_of(image_layout))
    glow = jax.device_put(glow, sharding_of(glow_layout))
    with jax.set_mesh(sharding_of(image_layout).mesh):
        return answer.remove_glow(image, glow)


def follows_the_image(answer: ModuleType, *args: Any) -> str:
    sharding = getattr(call(answer, *args), "sharding", None)
    for layout in SPECS:
        if sharding is not None and sharding.is_equivalent_to(sharding_of(layout), 2):
            return layout
    return "not on the mesh"
