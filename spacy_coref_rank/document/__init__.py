"""What users read off a Doc."""
