"""Runs an answer, judges it and says what is wrong. It knows no game and no lesson."""
