"""From a submission's files to its marks: intake, match, assemble, (run), score."""
