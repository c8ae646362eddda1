"""What people read: feedback, the class report, exported grades and the terminal summary."""
