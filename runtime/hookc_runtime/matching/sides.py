"""What a match leads to, which decides the side that doubt falls on."""

STOPS = "stops"  # a guard's `match`: any reading of the command will do
EXCUSES = "excuses"  # a guard's `unless`: the likeliest reading, and the values that count
APPROVES = "approves"  # an allow's `match`: the command as written, and every word tested
WITHHOLDS = "withholds"  # an allow's `unless`: any reading, and any abbreviation of a flag
