"""Playtest homebrew wargame rules."""
