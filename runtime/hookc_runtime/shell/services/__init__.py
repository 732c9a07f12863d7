"""What a command does to a service, by the grammar of that service's CLI."""
