"""Running the service: the worker, start-up, health, metrics and backups."""
