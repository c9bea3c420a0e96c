"""A sample of what benchmarks/patch_safety.py checks a thousand of."""

import pytest

from grader.debugger.patches import analysis, candidates
from tests.debugger.patches.generated_programs import FAMILIES, check


@pytest.mark.parametrize("first", range(0, 32, len(FAMILIES)))
def test_safe_patches_keep_values_gradients_and_effects(first, tmp_path):
    results = [check(seed, tmp_path) for seed in range(first, first + len(FAMILIES))]
    assert [each.harm for each in results if each.harm] == []
    assert any(each.compared for each in results)


def test_the_check_catches_a_rule_that_ignores_an_alias(tmp_path, monkeypatch):
    monkeypatch.setattr(analysis, "is_fresh", lambda *_: True)
    monkeypatch.setattr(candidates, "probe", lambda *_: "same")
    assert any(check(seed, tmp_path).harm for seed in range(6, 200, len(FAMILIES)))
