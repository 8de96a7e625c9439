"""Numbers as users give them. A float is refused, because it may have lost digits."""

import operator
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from fractions import Fraction
from numbers import Rational
from typing import SupportsIndex, TypeAlias

from ._errors import InputError

Number: TypeAlias = int | Fraction

#: Whether a fraction is negative, its numerator and its denominator.
Parts: TypeAlias = tuple[bool, int, int]

MOST_WORD = 2**64 - 1


def integer(value: SupportsIndex, name: str, least: int = 0, most: int | None = MOST_WORD) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an int, not {type(value).__name__}") from None
    if number < least:
        raise InputError(f"{name} must be at least {least}")
    if most is not None and number > most:
        raise InputError(f"{name} must be at most {most}")
    return number


def modulus(mod: SupportsIndex | None) -> int | None:
    return None if mod is None else integer(mod, "mod", least=1)


def to_parts(values: Iterable[Number]) -> list[Parts]:
    if isinstance(values, Mapping | AbstractSet | bytes):
        raise TypeError(f"give the terms in order, as a list, not a {type(values).__name__}")
    parts = []
    for value in values:
        if not isinstance(value, Rational):
            raise TypeError(f"a term must be an int or a Fraction, not {type(value).__name__}")
        # Sage has methods where Python has attributes.
        numerator, denominator = (
            int(part() if callable(part) else part) for part in (value.numerator, value.denominator)
        )
        parts.append((numerator < 0, abs(numerator), denominator))
    return parts


def from_parts(parts: Parts) -> Number:
    is_negative, magnitude, denominator = parts
    numerator = -magnitude if is_negative else magnitude
    return numerator if denominator == 1 else Fraction(numerator, denominator)
