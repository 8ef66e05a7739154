"""Judging rankings against labels. Arrays in, arrays out."""
