"""An alert, from being raised to being closed."""
