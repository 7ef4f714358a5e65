"""Every exercise, by notebook and by name."""

from lincore.course.exercises import (
    notebook_00,
    notebook_01,
    notebook_02,
    notebook_03,
    notebook_04,
    notebook_05,
    notebook_06,
    notebook_07,
    notebook_08,
    notebook_09,
    notebook_10,
)
from lincore.course.exercises.exercise import Exercise

BY_NOTEBOOK: dict[str, tuple[Exercise, ...]] = {
    "00": notebook_00.EXERCISES,
    "01": notebook_01.EXERCISES,
    "02": notebook_02.EXERCISES,
    "03": notebook_03.EXERCISES,
    "04": notebook_04.EXERCISES,
    "05": notebook_05.EXERCISES,
    "06": notebook_06.EXERCISES,
    "07": notebook_07.EXERCISES,
    "08": notebook_08.EXERCISES,
    "09": notebook_09.EXERCISES,
    "10": notebook_10.EXERCISES,
}
EXERCISES = {exercise.name: exercise for each in BY_NOTEBOOK.values() for exercise in each}
