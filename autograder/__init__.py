"""What instructors run: the `heldout` command. It grades any nbgrader course."""
