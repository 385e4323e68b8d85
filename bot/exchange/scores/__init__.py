"""Files of patients to score."""
