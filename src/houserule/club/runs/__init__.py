"""The workshop's experiments: asking for one, running it in a process of its own, and finding its report."""
