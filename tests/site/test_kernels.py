"""A page's kernel has no port to race for, and a cell that stops it is named."""

import sys
import tempfile
import threading
from concurrent.futures import CancelledError

import pytest
from jupyter_client import KernelManager
from nbformat.v4 import new_code_cell, new_notebook

from grader.site.kernels import FailedCell, kernel_config, run_notebook

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::ResourceWarning")


def notebook_of(*cells):
    return new_notebook(cells=[new_code_cell(cell) for cell in cells])


@pytest.mark.skipif(sys.platform == "win32", reason="ZeroMQ has no socket files on Windows")
def test_each_kernel_gets_socket_files_of_its_own():
    with kernel_config() as first, kernel_config() as second:
        managers = [KernelManager(config=first), KernelManager(config=second)]
    assert {manager.transport for manager in managers} == {"ipc"}
    assert len({manager.ip for manager in managers}) == 2


def test_ports_serve_where_a_socket_s_path_would_be_too_long(tmp_path, monkeypatch):
    (deep := tmp_path / ("long" * 25)).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(deep))
    with kernel_config() as config:
        assert KernelManager(config=config).transport == "tcp"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "timeout", "words"),
    [
        ("import time\ntime.sleep(60)", 3, "still running after 3 s"),
        ("import os\nos._exit(1)", 60, "its kernel died"),
    ],
)
def test_a_cell_that_hangs_or_crashes_is_named(tmp_path, cell, timeout, words):
    with pytest.raises(FailedCell, match=words) as raised:
        run_notebook(notebook_of(cell, "never = 1"), tmp_path / "page.md", timeout=timeout)
    assert f"page.md failed:\n\n{cell}\n" in str(raised.value)


@pytest.mark.slow
def test_no_cell_starts_once_the_build_has_stopped(tmp_path):
    stop = threading.Event()
    stop.set()
    with pytest.raises(CancelledError):
        run_notebook(notebook_of("open('ran', 'w')"), tmp_path / "page.md", stop=stop)
    assert not (tmp_path / "ran").exists()
