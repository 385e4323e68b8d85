"""Messages in and out, and what the clock starts in a conversation."""
