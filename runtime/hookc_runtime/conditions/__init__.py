"""One file for each key of `match` and `unless`. matching/trial.py says what one defines."""
