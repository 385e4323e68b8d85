"""Talking to Twilio: its REST API, its error codes, its webhooks and their signatures."""
