"""Enrolling patients, and what staff do for them."""
