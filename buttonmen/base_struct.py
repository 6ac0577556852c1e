"""The base class of the immutable structs that are compared by value and stored."""

from msgspec import Struct


class FrozenStruct(Struct, frozen=True, omit_defaults=True):
    """An immutable record.

    Field names and defaults are the stored format (see `storage`). A new field needs a default,
    and no default may change, because fields at their default are not written.
    """
