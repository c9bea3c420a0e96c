import jax
from grader.given.read_sensor import robust_mean


def _faulty(samples, last):
    return last


BRANCHES = [_faulty, lambda s, last: s.mean(), lambda s, last: robust_mean(s), _faulty]
_read = jax.jit(lambda status, *data: jax.lax.switch(status + 1, BRANCHES, *data))


def read_sensor(status, samples, last):
    return _read(status, samples, last)
