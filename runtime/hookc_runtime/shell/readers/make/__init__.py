"""GNU make. Where a conditional cannot be told, both of its arms count."""
