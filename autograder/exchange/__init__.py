"""Work going out and coming in through the folders of nbgrader's exchange."""
