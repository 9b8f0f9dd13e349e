"""Measurements that are named first and made later, so that each runs once and in parallel."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass

Values = Mapping[str, float]
Results = Mapping["Job", Values]
Argument = str | int | bool | tuple[str, ...]


@dataclass(frozen=True)
class Job:
    """A call of a module's function, which checks each result that it measures."""

    function: Callable[..., Values]
    arguments: tuple[Argument, ...]

    def __str__(self) -> str:
        module = self.function.__module__.removeprefix("mitecc.study.")
        return f"{module}.{self.function.__name__}({', '.join(map(repr, self.arguments))})"

    def __getitem__(self, name: str) -> "Figure":
        return Figure((self,), lambda results: results[self][name])

    def run(self) -> Values:
        return self.function(*self.arguments)


def job(function: Callable[..., Values], *arguments: Argument) -> Job:
    return Job(function, arguments)


@dataclass(frozen=True)
class Figure:
    """One of a job's values, or arithmetic on such figures: a change of unit, a ratio, a sum."""

    jobs: tuple[Job, ...]
    value: Callable[[Results], float]

    def _combine(
        self, other: "Figure | float", combine: Callable[[float, float], float]
    ) -> "Figure":
        second = other if isinstance(other, Figure) else Figure((), lambda _: other)
        return Figure(
            (*self.jobs, *second.jobs),
            lambda results: combine(self.value(results), second.value(results)),
        )

    def __add__(self, other: "Figure | float") -> "Figure":
        return self._combine(other, operator.add)

    def __sub__(self, other: "Figure | float") -> "Figure":
        return self._combine(other, operator.sub)

    def __mul__(self, other: "Figure | float") -> "Figure":
        return self._combine(other, operator.mul)

    def __truediv__(self, other: "Figure | float") -> "Figure":
        return self._combine(other, operator.truediv)
