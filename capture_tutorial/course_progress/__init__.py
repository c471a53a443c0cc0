"""What a learner has solved. Nothing here knows a lesson: it is handed a course."""
