"""Objectives, rewards, corpus readers and distillation."""
