"""Reading what was handed in, and finding whose it is."""
