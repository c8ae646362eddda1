"""A simulated class, made of known answers."""

import tomllib

from autograder.assignment import Assignment, Slot
from autograder.authoring.known import answers_folder, filled_in, load_known, solution_of
from autograder.course import Course
from autograder.files import write_files


def simulate_class(course: Course, assignment: Assignment) -> list[str]:
    """Hand in the work of each simulated student in class.toml, and return their ids."""
    roster = tomllib.loads((answers_folder(course, assignment.name) / "class.toml").read_text())
    known = load_known(course, assignment)

    def answer(slot: Slot, choices: dict[str, str]) -> str:
        sources = {"solution": solution_of(slot), "blank": slot.released}
        sources |= {answer.name: answer.source for answer in known.get(slot, [])}
        return sources[choices.get(slot.grade_id, choices.get("default", "solution"))]

    for student, choices in roster.items():
        files = filled_in(assignment, {slot: answer(slot, choices) for slot in assignment.answers})
        write_files(course.submitted(assignment.name, student), files)
    return list(roster)
