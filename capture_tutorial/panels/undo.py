"""Undo and Redo, for any panel."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class UndoStack(Generic[T]):
    """`now` is on show. Assigning to it changes it in place, with no step for Undo."""

    def __init__(self, start: T) -> None:
        self.now = start
        self.past: list[T] = []
        self.future: list[T] = []

    def add(self, value: T) -> None:
        self.past.append(self.now)
        self.future.clear()
        self.now = value

    def add_if_changed(self, value: T) -> None:
        if value != self.now:
            self.add(value)

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    def change_all(self, change: Callable[[T], T]) -> None:
        self.now = change(self.now)
        self.past, self.future = list(map(change, self.past)), list(map(change, self.future))
