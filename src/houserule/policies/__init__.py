"""Private. What a user's policy sees and does, the same in the PettingZoo environment and as a bot."""
