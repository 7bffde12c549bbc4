"""An entity as decoding builds it, and what must agree for a mention to join one."""

from collections.abc import Hashable
from enum import Enum
from typing import NamedTuple


class Kind(Enum):
    NAME = "name"  # a named person, or a user's group of aliases
    SPEAKER = "speaker"  # whose "I" it is


class Identity(NamedTuple):
    """An entity has at most one of each kind, and all mentions with one belong together."""

    kind: Kind
    who: Hashable
    is_certain: bool = False  # even where the model would start a new entity


class Entity:
    __slots__ = ("first", "he_less_she", "identities", "last", "merged_into")

    def __init__(self, mention: int, identity: Identity | None, gender: int) -> None:
        self.first = self.last = mention
        self.identities = {identity.kind: identity.who} if identity else {}
        self.he_less_she = gender
        self.merged_into: Entity | None = None

    def root(self) -> "Entity":
        entity = self
        while entity.merged_into:
            entity = entity.merged_into
        if entity is not self:
            self.merged_into = entity
        return entity

    def agrees_with(self, other: "Entity") -> bool:
        if shared := self.identities and self.identities.keys() & other.identities.keys():
            return all(self.identities[kind] == other.identities[kind] for kind in shared)
        return self.he_less_she * other.he_less_she >= 0

    def absorb(self, other: "Entity") -> None:
        if other is not self:
            other.merged_into = self
            self.first, self.last = min(self.first, other.first), max(self.last, other.last)
            self.he_less_she += other.he_less_she
            self.identities.update(other.identities)
