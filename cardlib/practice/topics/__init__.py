"""One file per lesson. Each exports EXERCISES, in the order in which the lesson sets them."""
