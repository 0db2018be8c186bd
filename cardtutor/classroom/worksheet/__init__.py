"""Setting work: the notebooks and papers that `cardlib assign` writes."""
