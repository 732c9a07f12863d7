"""Rules that the compiler adds, to keep the records that users' rules depend on."""
