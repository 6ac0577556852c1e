from games.errors import Refused


class BadSettings(Refused):
    """`problems` has a reason for each field at fault, as `Form.add_error` takes them."""

    def __init__(self, problems: dict[str, str]) -> None:
        super().__init__(" ".join(problems.values()))
        self.problems = problems


class NotTheOrganiser(Refused):
    """The person asking has no say in this."""
