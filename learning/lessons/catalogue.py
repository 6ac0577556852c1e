"""The lessons in `content/`, in the order in which they are offered."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from django.utils.text import slugify

from learning.lessons.definition import Lesson
from learning.lessons.file_reader import LessonError, read_lesson

CONTENT = Path(__file__).parent / "content"


def read_lessons(folder: Path) -> dict[str, Lesson]:
    """Return the folder's lessons by slug: the basics and then the skills, by file name."""
    lessons: dict[str, Lesson] = {}
    for path in sorted(folder.glob("*/*.toml")):
        lesson = read_lesson(path)
        if lessons.setdefault(lesson.slug, lesson) is not lesson:
            raise LessonError(f"{path.name}: there is another lesson called {lesson.slug}.")
    return lessons


@cache
def all_lessons() -> Mapping[str, Lesson]:
    return read_lessons(CONTENT)


def lesson_about(topic: str) -> Lesson | None:
    """Return the lesson on a skill or kind of die, such as "Poison" or "Twin", if it has one."""
    return all_lessons().get(slugify(topic))
