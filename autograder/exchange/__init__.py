"""Work coming in and going back: attempts, deadlines and nbgrader's exchange."""
