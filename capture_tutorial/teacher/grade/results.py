"""The marks and troubles of a class."""

from ...syllabus.course import Course
from .marks import GradedFile, Mark
from .roster import Roster


class Results:
    def __init__(
        self,
        course: Course,
        roster: Roster,
        files: dict[str, list[GradedFile]],
        that_were_set: list[str],
    ) -> None:
        self.course, self.roster = course, roster
        self.files = files  # for each student
        handed_in = {n for own in files.values() for file in own for n in file.plan.lessons}

        def is_shown(lesson: int, exercise: str) -> bool:
            return exercise in that_were_set if that_were_set else lesson in handed_in

        self.lessons = {
            number: names
            for number, lesson in course.lessons.items()
            if (names := [each.name for each in lesson.exercises if is_shown(number, each.name)])
        }
        self.scored = [name for names in self.lessons.values() for name in names]
        self.were_set = bool(that_were_set)

    def _best_file(self, student: str, exercise: str) -> GradedFile | None:
        tried = [file for file in self.files[student] if exercise in file.marks]
        return max(tried, key=lambda file: file.marks[exercise].worth, default=None)

    def mark(self, student: str, exercise: str) -> Mark:
        """The best mark from any of the student's notebooks, unless one unread may be better."""
        best = self._best_file(student, exercise)
        mark = best.marks[exercise] if best else Mark()
        for file in self.files[student] if mark.status != "passed" else []:
            if file.unread and not (file.is_other and self._was_read(student, exercise)):
                why = f"{file.name}: {file.unread}" if file.name else file.unread
                return Mark("not checked", detail=why, cell=mark.cell)
            if not best and (module := file.module_with(exercise)):
                why = f"Their {exercise} is in {module}, and their notebook does not use it."
                return Mark("not checked", detail=why)
        return mark

    def _was_read(self, student: str, exercise: str) -> bool:
        return any(file.has(exercise) for file in self.files[student])

    def why_no_score(self, student: str) -> str:
        """Return "" if the student has one."""
        for name in self.scored:
            if (mark := self.mark(student, name)).status == "not checked":
                return mark.detail
        if not any(self._was_read(student, name) for name in self.scored):
            instead = [self._what_it_is(file) for file in self.files[student]]
            return " ".join(["None of the work that was set was handed in.", *instead[:3]])
        return ""

    def _what_it_is(self, file: GradedFile) -> str:
        if file.plan.title:
            return f"{file.name} is the wrong lesson: {file.plan.title}."
        return f"{file.name}: {file.unread or 'It holds none of those exercises.'}"

    def copied(self, student: str) -> list[str]:
        """The exercises that the student passed with the solution itself, word for word."""
        files = {name: self._best_file(student, name) for name in self.scored}
        return [
            name
            for name, file in files.items()
            if file and file.marks[name].status == "passed"
            if (name, file.marks[name].cell) in file.plan.copied
        ]

    def score(self, student: str) -> int | None:
        """How many of the scored exercises are passed, if that is certain."""
        statuses = [self.mark(student, name).status for name in self.scored]
        return None if self.why_no_score(student) else statuses.count("passed")

    def troubles(self) -> list[tuple[str, str, str]]:
        """Return the student, the file and the text of each note for the teacher."""
        left_out = "It is nobody's notebook or zip, so it was left out."
        notes = [("", path, left_out) for path in self.roster.others]
        notes += [(each.name, "", each.trouble) for each in self.roster.students if each.trouble]
        return notes + [
            (student, file.name, text)
            for student, files in self.files.items()
            for file in sorted(files, key=lambda file: file.name)
            for text in dict.fromkeys(file.notes() + self._notes_on_copies(student, file))
        ]

    def _notes_on_copies(self, student: str, file: GradedFile) -> list[str]:
        notes = []
        for number, names in self.lessons.items():
            copies = sum(number in other.plan.lessons for other in self.files[student])
            if number in file.plan.lessons and copies > 1:
                won = ", ".join(name for name in names if self._best_file(student, name) is file)
                best = f"this copy's for {won}" if won else "always another copy's"
                notes.append(
                    f"One of {copies} copies of {self.course.lessons[number].title}. "
                    f"The best result counts: {best}."
                )
        return notes
