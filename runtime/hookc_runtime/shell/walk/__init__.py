"""What a whole line does: its variables, its folders and the code that it hands on."""
