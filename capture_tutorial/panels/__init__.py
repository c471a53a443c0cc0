"""What a click does. A panel describes a frame, and holds no widget."""
