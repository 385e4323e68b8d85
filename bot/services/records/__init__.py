"""Reading, exporting and erasing what we hold."""
