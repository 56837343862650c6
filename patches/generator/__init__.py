"""Writes, applies and packs the quilt series that instrument SUNDIALS."""
