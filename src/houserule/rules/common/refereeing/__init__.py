"""What referees share that run a whole `Game` with typed dice."""
