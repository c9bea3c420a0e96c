"""Who is in which group, where the gradebook does not say."""

from pathlib import Path

from grader.classroom.gradebook.records import read_records, student_id
from grader.errors import RequestError

# As Canvas exports a group set.
_SYNONYMS = {"canvas_user_id": "student_id", "group_name": "group"}


def read_groups(path: Path) -> dict[str, str]:
    """Each student's group, by what the table calls them."""
    headers, records = read_records(path, "student_id", _SYNONYMS)
    if "group" not in headers:
        raise RequestError(f"{path} needs a column called group, or group_name.")
    groups: dict[str, str] = {}
    for number, record in records:
        id, group = student_id(record), record["group"]
        if id and group and groups.setdefault(id, group) != group:
            raise RequestError(f"{path}, row {number}: {id} is already in {groups[id]}.")
    return groups
