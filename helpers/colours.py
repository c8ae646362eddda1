"""The course's colours, which readers with any common colour blindness can tell apart."""

# One colour for each role that a row can play, the same in every figure and widget.
TRAIN = "#0072B2"
VALIDATION = "#E69F00"
TEST = "#CC79A7"
UNUSED = "#DDDDDD"

INK = "#222222"
MUTED = "#767676"

# For classes, groups and models. None of these is a role's colour.
CATEGORIES = ("#332288", "#44AA99", "#882255", "#999933", "#88CCEE", "#117733")
