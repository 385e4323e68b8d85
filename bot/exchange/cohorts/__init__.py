"""Files of patients and their outcomes, for the statistics."""
