"""One file for each verb: read the arguments, call, print."""
