"""Making a course, its releases and the students' kit, and proving that an assignment works."""
