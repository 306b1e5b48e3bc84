"""The small frozen records that pass between layers."""
