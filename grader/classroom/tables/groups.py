"""Who is in which group, where the gradebook does not say."""

from grader.classroom.tables.records import read_records, without_spreadsheet_marks
from grader.classroom.tables.table import TableFile
from grader.errors import RequestError

# As Canvas exports a group set.
_SYNONYMS = {"canvas_user_id": "student_id", "group_name": "group"}


def read_groups(file: TableFile) -> dict[str, str]:
    """Read each student's group, by whatever the table calls that student."""
    headers, records = read_records(file, _SYNONYMS, lambda headers: "group" in headers)
    if "group" not in headers:
        raise RequestError(f"{file.path} needs a column called group, or group_name.")
    groups: dict[str, str] = {}
    for number, record in records:
        id, group = without_spreadsheet_marks(record["student_id"]), record["group"]
        if id and group and groups.setdefault(id, group) != group:
            raise RequestError(f"{file.path}, row {number}: {id} is already in {groups[id]}.")
    return groups
