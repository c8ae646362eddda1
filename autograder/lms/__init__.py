"""Canvas, Moodle and plain folders: their downloads, grade files and feedback uploads."""
