from collections import defaultdict

REAL = frozenset()


class Number:
    """A sum of products of infinitesimals, one for each call. The square of each is zero."""

    def __init__(self, terms):
        self.terms = defaultdict(float)
        for factors, size in terms:
            self.terms[factors] += size

    def __add__(self, other):
        return Number([*terms(self), *terms(other)])

    def __mul__(self, other):
        return Number((a | b, p * q) for a, p in terms(self) for b, q in terms(other) if not a & b)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self):
        return -1 * self

    def __sub__(self, other):
        return -other + self

    def __rsub__(self, other):
        return other + -self

    def __lt__(self, other):
        return self.terms[REAL] < other

    def __gt__(self, other):
        return self.terms[REAL] > other


def terms(item):
    return list(item.terms.items()) if isinstance(item, Number) else [(REAL, item)]


def toy_derivative(f, x):
    step = frozenset([object()])
    result = f(x + Number([(step, 1.0)]))
    slope = Number((factors - step, size) for factors, size in terms(result) if factors & step)
    return slope if any(slope.terms) else slope.terms[REAL]
