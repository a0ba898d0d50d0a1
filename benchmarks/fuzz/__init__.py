"""Feeds every reader spoilt copies of good input. Each must give a clear error or a result that can be used."""
