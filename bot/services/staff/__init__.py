"""Who works here, who is on call, and how people and systems prove who they are."""
