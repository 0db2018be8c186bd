"""Which cards may be played in a trick."""
