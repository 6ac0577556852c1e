"""Grows the catalogue with made-up buttons, for tests and benchmarks of a large site."""

from itertools import cycle

from games.models import Button, ButtonSet


def grow_catalogue(total, set_size=20):
    """Add buttons, with the shipped recipes over again, until there are `total`."""
    recipes = Button.objects.playable().exclude(recipe="").values("recipe", "skill_names")
    numbers = range(Button.objects.count(), total)
    sets = ButtonSet.objects.bulk_create(
        ButtonSet(name=f"Gang {n}", folded_name=f"gang {n}", slug=f"gang-{n}")
        for n in numbers[::set_size]
    )
    Button.objects.bulk_create(
        Button(
            name=f"Extra {n}",
            folded_name=f"extra {n}",
            slug=f"extra-{n}",
            set=sets[place // set_size],
            **dice,
        )
        for (place, n), dice in zip(enumerate(numbers), cycle(recipes[:400]))
    )
