"""Put a roster in the gradebook, so that those who hand in nothing are listed as missing."""

from nbgrader import api

from autograder.course import Course
from autograder.record.gradebook import open_gradebook


def enrol(course: Course, names: dict[str, str]) -> None:
    """`names` is by student id. A name that the gradebook already has is kept."""
    with open_gradebook(course) as book:
        known = {student.id: student for student in book.db.query(api.Student)}
        for student_id, name in names.items():
            student = known.get(student_id) or api.Student(id=student_id)
            if name and not (student.first_name or student.last_name):
                student.first_name, student.last_name = _split(name)
            book.db.add(student)
        book.db.commit()


def _split(name: str) -> tuple[str, str]:
    """Canvas writes "Kim, Jordan". In "Marcus Whitlow, Jr." the comma means something else."""
    last, comma, first = name.partition(", ")
    if comma and first.rstrip(".") not in ("Jr", "Sr", "II", "III"):
        first, _, suffix = first.partition(", ")
        return first, f"{last}, {suffix}" if suffix else last
    first, _, last = name.partition(" ")
    return first, last
