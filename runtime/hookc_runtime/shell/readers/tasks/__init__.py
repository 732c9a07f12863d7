"""Task runners: mise, Task, Deno, turbo, nx and Composer."""
