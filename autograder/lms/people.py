"""Who is who: the rows of a grade file, the senders of uploads, and the course's student ids."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from autograder.errors import Unusable
from autograder.lms.gradefile import GradeFile, Person
from autograder.lms.table import plain
from autograder.lms.uploads import Upload
from autograder.term.ledger import Source

LONGEST_ID = 60


def as_id(text: str) -> str:
    """Safe as a folder's name, in a URL and as a command's argument."""
    return re.sub(r"[^\w.@-]+", "_", text).strip("_.-@")[:LONGEST_ID]


def numbered_id(name: str, key: str) -> str:
    """For someone with no login. A name alone is not unique."""
    return f"{as_id(name)}_{as_id(key)}".lstrip("_").lower()


class Roster:
    """A grade file's rows, indexed in each of the ways that a student may be named."""

    def __init__(self, file: GradeFile) -> None:
        self.file = file
        self.by_key = {person.key: person for person in file.people}
        self._by_alias: dict[str, list[Person]] = defaultdict(list)
        self._by_group: dict[str, list[Person]] = defaultdict(list)
        for person in self.by_key.values():
            login, words = person.login.lower(), re.findall(r"[^\W_]+", person.name)
            aliases = [login, as_id(login), login.partition("@")[0], person.number, person.key]
            for alias in {*map(str.casefold, aliases), _any_order(words)} - {""}:
                self._by_alias[alias].append(person)
            if plain(person.group):
                self._by_group[plain(person.group)].append(person)

    def called(self, label: str) -> list[Person]:
        """Everyone whose login, number or whole name this is."""
        words = re.findall(r"[^\W_]+", label)
        return self._by_alias.get(label.casefold()) or self._by_alias.get(_any_order(words), [])

    def senders(self, source: Source, upload: Upload) -> list[Person]:
        """One person, or the members of a Moodle group."""
        if source == "folder":
            found = self.called(upload.name)
            if len(found) > 1:
                raise Unusable(f"{len(found)} students are called that. Name it after the login")
        else:
            found = [self.by_key[upload.key]] if upload.key in self.by_key else []
        if source == "moodle" and [plain(p.name) for p in found] != [plain(upload.name)]:
            found = self._by_group.get(plain(upload.name)) or [
                person for person in found if _could_be(upload.name, person)
            ]
        if not found:
            raise Unusable(f"{self.file.path.name} has no such student")
        return found

    def student_ids(self, known: dict[str, str], present: Iterable[str]) -> dict[str, str]:
        """An id for each key: the one given before, one that the course has, or the login."""
        prefix = f"{self.file.lms}:"
        ids = {key: known[prefix + key] for key in self.by_key if prefix + key in known}
        given = {student for key, student in known.items() if key.startswith(prefix)}
        claims = defaultdict(list)
        for student in set(present) - given:
            if len(found := self.called(student)) == 1:
                claims[found[0].key].append(student)
        ids = {key: names[0] for key, names in claims.items() if len(names) == 1} | ids
        logins = {key: as_id(p.login.lower()) for key, p in self.by_key.items() if key not in ids}
        uses = Counter([*logins.values(), *map(str.lower, {*given, *ids.values()})])
        for key, login in logins.items():
            is_own = login and uses[login] == 1
            ids[key] = login if is_own else numbered_id(self.by_key[key].name, key)
        return ids


def _any_order(words: list[str]) -> str:
    """Canvas puts the family name first. A single word is too little to know someone by."""
    return " ".join(sorted(map(str.casefold, words))) if len(words) > 1 else ""


def _could_be(name: str, person: Person) -> bool:
    """A group's folder carries the group's number, which can equal some participant's."""

    def letters(text: str) -> set[str]:  # ASCII alone, which any encoding leaves as it is.
        return set(re.sub(r"[^a-z ]", "", re.sub(r"[-_,]", " ", text.lower())).split())

    theirs = letters(name)
    if not person.name or plain(name) == plain(person.name):
        return True
    return bool(theirs & letters(f"{person.name} {person.label}")) or not (
        theirs or letters(person.name)
    )
