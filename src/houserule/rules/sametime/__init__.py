"""SameTime: 9th edition with no player turns."""
