"""Find the user names in a Blackboard download, where each follows the assignment's title."""

import contextlib
import itertools
import re
from dataclasses import replace

from grader.classroom.intake.download import Item
from grader.classroom.intake.lms import BLACKBOARD_RECEIPT
from grader.classroom.intake.names import Label, printable
from grader.errors import RequestError
from grader.text import decode

# A receipt's first line, as in "Name: Student One (s1)". The word before the colon is translated.
_WHO = re.compile(r"[^:\n]*:\s*(?P<name>.*?)\s*\((?P<user>[^()\n]+)\)[ \t]*$", re.MULTILINE)
_RECEIPT_BYTES = 2**20


def with_user_names(uploads: list[tuple[Label, Item]]) -> list[tuple[Label, Item]]:
    """Replace each Blackboard label's id with the student's user name.

    Both a title and a user name may hold `_`, so a receipt is believed before a guess.
    """
    heads = sorted({label.id for label, _ in uploads if label.source == "Blackboard"})
    title = "_".join(_shared_start([head.split("_")[:-1] for head in heads]))
    people = {head: (head[len(title) + 1 :],) * 2 for head in heads}
    for label, item in uploads:
        if label.source == "Blackboard" and label.file == BLACKBOARD_RECEIPT:
            with contextlib.suppress(RequestError, IndexError):
                found = _WHO.match(decode(item.files()[0].read_within(_RECEIPT_BYTES)))
                if found and label.id.endswith(f"_{found['user']}"):
                    people[label.id] = found["user"], printable(found["name"])

    def named(label: Label) -> Label:
        user, name = people[label.id]
        return replace(label, id=user, name=name)

    return [(named(each) if each.source == "Blackboard" else each, item) for each, item in uploads]


def _shared_start(names: list[list[str]]) -> list[str]:
    columns = zip(*names, strict=False)
    return [words[0] for words in itertools.takewhile(lambda words: len(set(words)) == 1, columns)]
