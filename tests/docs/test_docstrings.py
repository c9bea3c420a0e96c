"""Every public name has a docstring for the API reference, and its example runs."""

import doctest
import inspect

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import grader
import grader.spec
from grader.notebook.kernel_session import current_session
from grader.workspace.folder import Workspace

PUBLIC = {
    name: getattr(module, name) for module in (grader, grader.spec) for name in module.__all__
}
# IPython calls the first, and the grader makes the second.
WITHOUT_AN_EXAMPLE = {"load_ipython_extension", "Run"}


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isfunction(PUBLIC[name])])
def test_a_function_describes_each_argument_and_its_result(name):
    text, signature = inspect.getdoc(PUBLIC[name]), inspect.signature(PUBLIC[name])
    assert [each for each in signature.parameters if f"{each}: " not in text] == []
    assert ("Returns:" in text) == (signature.return_annotation is not None)


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(PUBLIC.keys() - WITHOUT_AN_EXAMPLE))
def test_the_example_gives_what_it_shows(name, course, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    current_session.cache_clear()
    workspace, task = Workspace(tmp_path), course.task("rms_level")
    answer = task.starter.replace("np.sqrt", "2 * np.sqrt")
    workspace.lay_out([(workspace.answer_path(task), answer)])
    names = {"grader": grader, "jax": jax, "jnp": jnp, "np": np} | vars(grader.spec)
    example = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, names, name, None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert (failed, tried > 0) == (0, True)
