"""Where a course is published, if that is known."""

import importlib.metadata
import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from grader.course.catalog import shipped_root
from grader.course.documents import parse_mapping, read_text
from grader.errors import CourseError

SITE_BRANCH = "gh-pages"
_GITHUB = re.compile(r"(?:^|[/@])github\.com[:/]([\w.-]+)/([\w.-]+?)(?:\.git)?/?$")


@dataclass(frozen=True)
class Repository:
    url: str
    branch: str = ""
    github: tuple[str, str] | None = None  # owner and name

    @property
    def requirement(self) -> str:
        """What pip installs the course from."""
        return f"git+{self.url}" + (f"@{self.branch}" if self.branch else "")

    @property
    def site(self) -> str | None:
        if not self.github:
            return None
        owner, name = self.github
        host = f"{owner.lower()}.github.io"
        return f"https://{host}/" + ("" if name.lower() == host else f"{name}/")

    @property
    def binder(self) -> str | None:
        if not self.github:
            return None
        version = quote(self.branch or "HEAD", safe="")
        return f"https://mybinder.org/v2/gh/{'/'.join(self.github)}/{version}?urlpath=course%2F"

    @property
    def codespace(self) -> str | None:
        branch = f"/tree/{quote(self.branch)}" if self.branch else ""
        return (
            self.github and f"https://codespaces.new/{'/'.join(self.github)}{branch}?quickstart=1"
        )

    def colab(self, path: str, branch: str = SITE_BRANCH) -> str | None:
        """Return the address that opens a notebook in Colab, given its path on that branch."""
        if not self.github:
            return None
        repository = "/".join(self.github)
        return f"https://colab.research.google.com/github/{repository}/blob/{branch}/{path}"


def find_repository(root: Path) -> Repository | None:
    """Find the course's public repository.

    Its address is in _config.yml, or else it is a GitHub `origin`, or else it is the GitHub URL
    that pip installed from.
    """
    if configured := configured_repository(root):
        return configured
    # pip cannot install a separate course's own repository. Students get a release of it.
    is_separate = (root / "solutions").is_dir() and not (root / "pyproject.toml").exists()
    address = "" if is_separate else git_origin(root)
    address = address or (_installed_from() if root == shipped_root().resolve() else "")
    return repository_at(address, _setting(root, "branch")) if _GITHUB.search(address) else None


def configured_repository(root: Path) -> Repository | None:
    url = _setting(root, "url")
    return repository_at(url, _setting(root, "branch")) if url else None


def binder_launch(root: Path) -> str | None:
    """The address of the BinderHub event stream that starts a server for this course."""
    repository = find_repository(root)
    if not repository or not repository.url.startswith(("https://", "http://")):
        return None
    hub = _setting(root, "binderhub_url", "launch_buttons") or "https://mybinder.org"
    if not hub.startswith(("https://", "http://")):
        raise CourseError(f"{root / '_config.yml'}: `binderhub_url` must begin with https://.")
    github, version = repository.github, quote(repository.branch or "HEAD", safe="")
    source = f"gh/{'/'.join(github)}" if github else f"git/{quote(repository.url, safe='')}"
    return f"{hub.rstrip('/')}/build/{source}/{version}"


def site_address(root: Path) -> str | None:
    """Return where the site is published, ending in a slash: `html.baseurl`, or GitHub Pages."""
    configured, repository = _setting(root, "baseurl", "html"), find_repository(root)
    if configured:
        return configured.rstrip("/") + "/"
    return repository.site if repository else None


def _setting(root: Path, key: str, section: str = "repository") -> str:
    path = root / "_config.yml"
    settings = parse_mapping(read_text(path), path) if path.exists() else {}
    return str((settings.get(section) or {}).get(key) or "")


def repository_at(address: str, branch: str = "") -> Repository:
    github = _GITHUB.search(address)
    if github:
        # Rebuilt from its parts, so that a token in a remote's address is never published.
        return Repository(
            f"https://github.com/{github[1]}/{github[2]}", branch, (github[1], github[2])
        )
    return Repository(address, branch)


def git_origin(root: Path) -> str:
    if not (root / ".git").exists():
        return ""
    command = ["git", "-C", str(root), "config", "--get", "remote.origin.url"]
    try:
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
    except OSError:
        return ""


def _installed_from() -> str:
    try:
        record = importlib.metadata.distribution("jax-tracing-course").read_text("direct_url.json")
    except importlib.metadata.PackageNotFoundError:
        return ""
    return str(json.loads(record or "{}").get("url", ""))
