"""What is counted from the text on request: concordances, examples and word profiles."""
