"""One file or folder for each action, with `act(step)`. It is imported when such a rule fires."""
