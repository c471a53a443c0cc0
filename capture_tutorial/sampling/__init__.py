"""Make random boards and games, and shrink one that shows a fault."""
