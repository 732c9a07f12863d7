"""What happened to the files of a project, and by whose call."""
