"""Private. People's games, the workshop and the referee. It knows nothing of HTTP."""
