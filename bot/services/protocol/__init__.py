"""Showing a protocol, and what it would change, before a service adopts it."""
