"""Numbers for the faces that one search meets, so that a row of dice is a tuple of them."""

from collections.abc import Sequence

import numpy as np

from buttonmen.computer.die_tables import Array
from buttonmen.computer.skill_search.face_facts import FACT_COUNT, facts_of
from buttonmen.computer.skill_search.move_effects import not_dizzy, without_value
from buttonmen.computer.skill_search.unrolled import Face, faces_of
from buttonmen.dice import Die

NumberedRow = tuple[int, ...]


class FaceTable:
    """Each list is indexed by a face's number. Number 0 is an empty place."""

    def __init__(self, is_scored: bool) -> None:
        self.is_scored = is_scored
        self.faces: list[Face] = [Die((0,))]
        self.dice: list[Die] = [Die((0,))]  # for an unrolled face, one die that it can be
        self.ways = [1]  # to fall
        self.blind = [0]  # the number of `without_value`
        self.is_exact = True  # no face is a sample, or a Wildcard
        self._numbers: dict[Face, int] = {}
        self._rolls: dict[int, tuple[Array, Array]] = {0: (np.zeros(1, int), np.ones(1))}
        self._facts = np.zeros((1, FACT_COUNT), np.float32)

    def number(self, face: Face) -> int:
        """Return the face's number, giving it one if it is new."""
        number = self._numbers.get(face)
        if number is None:
            number = self._numbers[face] = len(self.faces)
            die = faces_of(face)[0][0]
            self.faces.append(face)
            self.dice.append(die)
            self.ways.append(len(faces_of(face)))
            self.blind.append(number)
            self.is_exact &= not die.wild and (isinstance(face, Die) or face.is_exact)
            if isinstance(face, Die):
                self.blind[number] = self.number(without_value(face))
        return number

    def row(self, faces: Sequence[Face]) -> NumberedRow:
        return tuple([self.number(face) for face in faces])

    def rested(self, row: NumberedRow) -> NumberedRow:
        """Return the row with no die dizzy."""
        return tuple([self.number(not_dizzy(self.faces[face])) for face in row])

    def rolls(self, number: int) -> tuple[Array, Array]:
        """Return the numbers of the dice that a face can be, and their probabilities."""
        if number not in self._rolls:
            dice, odds = zip(*faces_of(self.faces[number]), strict=True)
            self._rolls[number] = np.array(self.row(dice)), np.array(odds)
        return self._rolls[number]

    def facts(self, numbers: Array) -> Array:
        """Return `facts_of` each of these faces, as [face, fact]."""
        if len(self._facts) < len(self.faces):
            spare = np.zeros((len(self.faces), FACT_COUNT), np.float32)
            self._facts = np.concatenate([self._facts, spare])
        for number in numbers[self._facts[numbers, 0] == 0].tolist():
            if number:
                self._facts[number] = facts_of(self.faces[number], self.is_scored)
        found: Array = self._facts[numbers]
        return found
