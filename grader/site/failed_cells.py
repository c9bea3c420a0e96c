"""Say which cell stopped a build. Sphinx names only the page."""

import re
import traceback

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_FAILED_CELL = re.compile(
    r"executing the following cell:\n-+\n(?P<cell>.*?)\n-{10,}\n(?P<output>.*?)"
    r"\s*The above exception was the direct cause(?!.*The above exception was the direct cause)"
    r".*ExecutionError: (?P<page>[^\n]*)",
    re.DOTALL,
)


def failed_cell(error: BaseException) -> str | None:
    # From a forked reader, only the text of the traceback comes back.
    told = getattr(error, "traceback", None) or "".join(traceback.format_exception(error))
    if not (found := _FAILED_CELL.search(_COLOUR.sub("", told))):
        return None
    ending = re.split(r"\n\n(?=\w+(?::|$))", found["output"])[-1].strip()
    return f"This cell of {found['page']} failed:\n\n{found['cell']}\n\n{ending}"
