"""What is kept on disk, and every SQL statement."""
