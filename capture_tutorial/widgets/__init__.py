"""Shows any panel in a browser, with ipywidgets and ipycanvas."""
