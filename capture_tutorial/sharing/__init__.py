"""A board on a page of its own, with no notebook: a shared game, and the classroom on the site."""
