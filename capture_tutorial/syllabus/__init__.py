"""The form of a course and its lessons, and the lesson that a teacher's own file adds."""
