"""Files of patients to enrol."""
