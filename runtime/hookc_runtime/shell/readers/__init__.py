"""What a line starts, for `deep` rules. Files are only read: nothing is run to find out."""
