"""What each program does with its words. Tables, and the code that reads them."""
