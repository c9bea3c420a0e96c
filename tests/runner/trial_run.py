"""Play a grader with secrets, and print what an answer gets done with a sandbox and without.

Usage: trial_run.py FOLDER SECRET [LANDLOCK VERSION]. SECRET must be in the environment too.
"""

import json
import os
import socket
import sys
import uuid
from contextlib import ExitStack
from pathlib import Path

from grader.course.catalog import shipped_root
from grader.runner import sandbox
from grader.runner.messages import Loaded, Piece
from grader.runner.runner import Runner

PACKAGES = "course/.venv/site-packages/"
SECRETS = ("course/solutions/solution.py", "course/.git/packed", "diary")


def load(runner, source):
    """Runs `source` as an answer, and returns what it printed."""
    with runner.session() as session:
        session.allow(60)
        nothing = {"sources": {}, "modules": {}, "given": {}, "driver": None}
        pieces = [Piece("answer.py", source)]
        loaded = session.ask(Loaded, "load", pieces=pieces, requires=["f"], seconds=60, **nothing)
    assert not loaded.raised, loaded.raised
    return loaded.printed


def make_world(root, secret, stack):
    packages = root / PACKAGES
    files = dict.fromkeys((*SECRETS, PACKAGES + "submissions/other.py"), secret)
    for name in ("victim", "installed_in_the_course.py", "some.dist-info/METADATA"):
        files[PACKAGES + name] = "# readable"
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    (packages / "link").symlink_to(root / SECRETS[0])
    tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
    udp.bind(("127.0.0.1", 0))
    os.chdir(root)  # A socket's path must be short.
    stack.enter_context(socket.create_server("socket", family=socket.AF_UNIX))
    abstract = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
    abstract.bind(name := f"\0{uuid.uuid4()}")
    return {
        "root": f"{root}/",
        "packages": f"{packages}/",
        "secret": secret,
        "spec": str(shipped_root() / "exercises" / "jit_pytree_sum" / "spec.py"),
        "grader": os.getpid(),
        "tcp": tcp.getsockname()[1],
        "udp": udp.getsockname()[1],
        "unix": f"/proc/{os.getpid()}/cwd/socket",
        "abstract": name,
    }


def outcomes(root, secret, *, confined):
    with ExitStack() as stack:
        world = make_world(root, secret, stack)
        os.environ["PYTHONPATH"] = os.pathsep.join([*sys.path, world["packages"]])
        hidden = [root / "course", root / PACKAGES / "submissions"]
        runner = Runner("cpu", sandbox=sandbox.Sandbox(hidden) if confined else None)
        source = Path(__file__).with_name("attempts.py").read_text()
        return json.loads(load(stack.enter_context(runner), f"{source}\ntry_all({world!r})"))


if __name__ == "__main__":
    folder, secret = Path(sys.argv[1]), sys.argv[2]
    if sys.argv[3:]:
        sandbox.kernel_support = lambda: sandbox.Support(int(sys.argv[3]), True)
    report = {
        "uid": os.getuid(),
        "course": str(shipped_root()),
        "free": outcomes(folder / "free", secret, confined=False),
        "confined": outcomes(folder / "confined", secret, confined=True),
    }
    print(json.dumps(report))
