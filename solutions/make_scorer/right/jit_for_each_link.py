import jax


def _linear(features, weights, bias):
    return (features * weights).sum(1) + bias


LINKS = {"linear": jax.jit(_linear), "relu": jax.jit(lambda *args: jax.nn.relu(_linear(*args)))}


def make_scorer(settings):
    return lambda x: LINKS[settings["link"]](x, settings["weights"], settings["bias"])
