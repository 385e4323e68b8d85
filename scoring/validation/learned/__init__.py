"""The plan's recurrent network and learned imputers. Only `gru` and `gain` import JAX."""
