"""The site's way to update a lesson. The page hands over both notebooks, and saves the result."""

import json

from . import editions, notebook
from .carry import carry

_EDITED = "capture_tutorial_edited"  # when the learner last changed it: see versions.js


def update(given: str) -> None:
    """Takes JSON of a lesson's name, the learner's copy and the site's. Prints JSON."""
    name, theirs, new = json.loads(given)
    known = [each for each in editions.editions_in(editions.read_manifest()) if each.lesson == name]
    if not (edition := editions.recognise(theirs, known)):
        raise ValueError("it is not an edition of this lesson that the site knows")
    theirs["cells"] = [cell for cell in theirs["cells"] if "local-only" not in notebook.tags(cell)]
    metadata = {key: value for key, value in theirs["metadata"].items() if key == _EDITED}
    carried = carry(theirs | {"metadata": metadata}, edition, new)
    print(json.dumps({"notebook": carried.notebook, "report": carried.report}))
