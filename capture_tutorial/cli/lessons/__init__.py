"""Put the lessons in a learner's folder, keep them up to date, and open them in JupyterLab."""
