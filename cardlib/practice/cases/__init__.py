"""The inputs that answers are tried on, simplest first."""
