"""The one writer: nbgrader's gradebook and its autograded/ folder, and reading marks back."""
