"""The kinds of exercise: how each is run and judged."""
