"""One deliberately faulty program per game. Each known mistake is a switch on it."""
