"""The build: files in, a published corpus file out."""
