"""One reader a format, each yielding the same token table or count table."""
