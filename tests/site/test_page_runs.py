"""Pages that run side by side all end up in the cache."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from grader.course.catalog import Course
from grader.site import page_runs
from grader.site.page_runs import CodePage, PageRunner

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::ResourceWarning")


def test_pages_that_end_together_keep_each_other_s_outputs(tmp_path, monkeypatch):
    # With no kernel to wait for, the pages reach the cache at the same moment.
    monkeypatch.setattr(page_runs, "run_notebook", lambda *args, **options: [])
    monkeypatch.setattr(page_runs, "kernels_at_once", lambda: 6)
    monkeypatch.setattr(page_runs, "_versions", lambda course, page: [])
    pages = [
        CodePage(
            f"page-{n}", tmp_path / f"page-{n}.md", new_notebook(cells=[new_code_cell(f"{n}")])
        )
        for n in range(40)
    ]

    def pages_that_run():
        runner = PageRunner(Course(tmp_path), timeout=None, allow_errors=False)
        return [run.page for run in runner.run_all(pages) if not run.was_cached]

    assert len(pages_that_run()) == 40
    assert pages_that_run() == []
