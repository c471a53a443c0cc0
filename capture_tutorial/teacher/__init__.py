"""A teacher's commands: grading, worksheets, the site, and the classroom's server."""
