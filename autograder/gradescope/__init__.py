"""An autograder for Gradescope: the zip, and what runs inside it."""

ASSIGNMENT_FILE = "assignment.pickle"
