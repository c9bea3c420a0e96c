import jax


class Echo:
    def __init__(self, decay):
        self.decay, self.last = decay, None

    @staticmethod
    @jax.jit
    def mix(block, last, decay):
        return block if last is None else block + decay * last

    def __call__(self, block):
        self.last = self.mix(block, self.last, self.decay)
        return self.last


def make_echo(decay, length):
    return Echo(decay)
