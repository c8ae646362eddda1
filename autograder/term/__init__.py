"""What the exchange and an LMS share: the roster, due dates, attempts, and returning work."""
