"""Document metadata as typed columns: text, numbers or dates."""
