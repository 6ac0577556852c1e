"""What requests and replies have in common."""

from collections.abc import Iterable
from itertools import islice
from typing import Generic, Self, TypeVar

from django.db.models import QuerySet, TextChoices
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    ValidationInfo,
    model_validator,
)
from pydantic_core import core_schema

MAX_PAGE_SIZE = 100
MAX_SAFE_INTEGER = 2**53 - 1  # that JSON carries exactly
NO_NUL_PATTERN = r"^[^\x00]*$"  # PostgreSQL cannot look for that code

EMPTY_AS_NULL = BeforeValidator(lambda value: value or None)  # the models write "" for nothing

T = TypeVar("T")


def one_of(choices: type[TextChoices]) -> GetPydanticSchema:
    """Lists them in place. As named schemas, the models' several `Status`es would collide."""
    return GetPydanticSchema(lambda *_: core_schema.literal_schema(choices.values))


class RequestBody(BaseModel):
    """A request's body. A misspelt field is refused, where ignoring it would hide the slip."""

    model_config = ConfigDict(extra="forbid", strict=True)


class ResponseBody(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Page(ResponseBody, Generic[T]):
    items: list[T]
    more: bool = Field(description="Whether any come after these.")


class LimitQuery(BaseModel):
    limit: int = Field(default=50, ge=1, le=MAX_PAGE_SIZE, description="The most items to give.")

    @model_validator(mode="after")
    def _check_names(self, info: ValidationInfo) -> Self:
        """ninja drops unknown parameters, so a program paging by the wrong one would never end."""
        known = type(self).model_fields
        if info.context and (unknown := info.context["request"].GET.keys() - known.keys()):
            raise ValueError(f"This call takes {', '.join(known)}, but not `{min(unknown)}`")
        return self

    def first(self, rows: Iterable[T], skipped: int = 0) -> tuple[list[T], bool]:
        """A page of rows, and whether there are more. It reads only one beyond the page."""
        end = skipped + self.limit + 1
        found: list[T] = list(
            rows[skipped:end] if isinstance(rows, QuerySet) else islice(rows, skipped, end)
        )
        return found[: self.limit], len(found) > self.limit


class Paging(LimitQuery):
    offset: int = Field(default=0, ge=0, le=1_000_000, description="How many items to skip.")

    def cut(self, rows: Iterable[T]) -> tuple[list[T], bool]:
        return self.first(rows, self.offset)
