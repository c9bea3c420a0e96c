from grader.given import toy_jit as toy


class Jitted:
    def __init__(self, function, static):
        self.function, self.static, self.programs = function, static, {}

    def __call__(self, *args):
        traced = {i: arg for i, arg in enumerate(args) if i not in self.static}
        key = repr([[args[i] for i in self.static], [(a.dtype, a.shape) for a in traced.values()]])

        def body(*tracers):
            merged = dict(enumerate(args)) | dict(zip(traced, tracers, strict=True))
            return self.function(*merged.values())

        if key not in self.programs:
            self.programs[key] = toy.trace(body, *traced.values())
        return toy.run(self.programs[key], *traced.values())


def toy_jit(function, static_argnums=()):
    return Jitted(function, static_argnums)
