"""Check every safe patch of generated programs, on inputs that their runs never had.

Run from the repository's root: python -m benchmarks.patch_safety [PROGRAMS]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import jax

from tests.debugger.patches.generated_programs import check


def main(programs: int) -> int:
    results = []
    with TemporaryDirectory() as folder:
        for seed in range(programs):
            results.append(check(seed, Path(folder)))
            if results[-1].harm:
                print(f"Seed {seed}:\n{results[-1].text}\n{results[-1].harm}", flush=True)
            if seed % 100 == 99:  # Each program leaves compiled code behind.
                jax.clear_caches()
    safe = sum(bool(each.safe) for each in results)
    review = sum(bool(each.review and not each.safe) for each in results)
    harmed = sum(bool(each.harm) for each in results)
    print(f"{programs} programs: {safe} with a safe patch, {review} with one to review only.")
    print(f"{sum(each.compared for each in results)} inputs compared, {harmed} programs harmed.")
    return bool(harmed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1000))
