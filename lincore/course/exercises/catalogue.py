"""Every exercise, in the order of the course."""

from lincore.course.exercises import notebook_00
from lincore.course.exercises.exercise import Exercise

BY_NOTEBOOK: dict[str, tuple[Exercise, ...]] = {
    "00": notebook_00.EXERCISES,
}
EXERCISES = {exercise.name: exercise for each in BY_NOTEBOOK.values() for exercise in each}
