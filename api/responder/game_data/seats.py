"""Build one seat's entry in loadGameData's `playerDataArray`: its player, button and dice."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from api.responder import buttons, game_fields
from api.responder.caller_and_reply import (
    NEUTRAL_COLOURS,
    OPPONENT_COLOUR,
    OWN_COLOUR,
    Json,
    as_number,
    as_php_array,
    unix_time,
)
from api.responder.game_data import dice
from api.responder.game_data.die_properties import DieProperties
from buttonmen import Die, Phase, Position, score, score_margins
from buttonmen.dice import SWING_SIZES, DieRecipe, Recipe, Row
from buttonmen.die_properties import counts_for_initiative, in_play
from buttonmen.recipes import write_recipe
from buttonmen.skills.auxiliary import AUXILIARY
from buttonmen.skills.turbo import TURBO
from games.models import Game, Move, Seat

_cached_write_recipe = lru_cache(maxsize=1024)(write_recipe)


class SeatData:
    """Builds the JSON for one seat. `own` are the caller's seats, and `view` is what they see."""

    def __init__(
        self,
        game: Game,
        seat: Seat,
        own: Sequence[Seat],
        view: Position | None,
        state: str,
        properties_by_die: DieProperties,
    ) -> None:
        self.game, self.seat, self.own, self.number = game, seat, own, seat.number
        self.view, self.state, self.properties_by_die = view, state, properties_by_die
        self.button = seat.button
        printed = buttons.parsed_recipe(self.button) if self.button else ()
        self.recipe = view.seats[seat.number].recipe if view else printed
        self.is_as_printed = self.recipe == printed

    def data(self, moves: Sequence[Move]) -> Json:
        """Return the seat's entry. `moves` are the latest moves, newest first."""
        game, seat, player = self.game, self.seat, self.seat.player
        colour = OWN_COLOUR if seat in self.own else OPPONENT_COLOUR
        acted_at = next((move.made_at for move in moves if move.seat == self.number), None)
        return {
            "playerId": seat.player_id,
            "playerName": player.username if player else "",
            "playerColor": colour if self.own else NEUTRAL_COLOURS[self.number],
            "button": self._button_json(),
            "waitingOnAction": game_fields.is_waited_on(game, seat, self.view),
            "gameScoreArray": dict(
                zip("WLD", game_fields.round_tally(seat, self.view), strict=True)
            ),
            "lastActionTime": player and unix_time(acted_at or game.created_at),
            "hasDismissedGame": hasattr(seat, "dismissal"),
            "isOnVacation": bool(player and player.is_on_vacation),
            "isChatPrivate": not seat.opens_chat,  # type: ignore[attr-defined]
            **_EMPTY_FIELDS,
            **self._dice_and_scores(),
        }

    def _button_json(self) -> Json:
        if not (button := self.button):
            blanks = dict.fromkeys(["recipe", "originalRecipe", "artFilename"], "")
            return {"name": game_fields.button_name(self.seat), **blanks}
        return {
            "name": buttons.protocol_name(button),
            "recipe": button.recipe if self.is_as_printed else _cached_write_recipe(self.recipe),
            "originalRecipe": button.recipe if self.view else None,
            "artFilename": buttons.art_filename(button),
        }

    def _dice_and_scores(self) -> Json:
        """Return the dice and score fields that apply at the game's current stage."""
        view = self.view
        if self.game.is_over:
            last = _previous_sizes(view.seats[self.number].lineup if view else ())
            return {"roundScore": 0, "sideScore": 0, "canStillWin": True, **last}
        if view is None:
            is_asked = self.state == "CHOOSE_JOIN_GAME"
            return {"swingRequestArray": _swing_ranges(self.recipe)} if is_asked else {}
        return self._in_a_round(view) if view.phase.is_rolled else self._before_the_roll(view)

    def _before_the_roll(self, view: Position) -> Json:
        """Return the dice and size requests for a round that has not been rolled.

        Auxiliary and Reserve dice are included for as long as they can still be added.
        """
        own, number = view.seats[self.number], self.number
        recipe = in_play(own.recipe) if view.phase is Phase.CHOOSE else own.recipe
        may_change = view.round == 1 or view.rules.casual or number in view.losers
        sized = _match_to_lineup(recipe, own.secret or (() if may_change else own.lineup))
        row = [dice.unrolled(*each) for each in zip(recipe, map(_sides, sized), strict=True)]
        if AUXILIARY.on(recipe[-1]) and number not in view.to_act:
            row[-1] = _with_properties(row[-1], ["AddAuxiliary"])
        return {
            "activeDieArray": row,
            "swingRequestArray": _swing_ranges(recipe),
            "optRequestArray": _options(recipe),
            **_previous_sizes(list(_match_to_lineup(recipe, own.lineup)) if view.round > 1 else ()),
        }

    def _in_a_round(self, view: Position) -> Json:
        """Return the dice and score fields for a round whose dice are rolled."""
        own, opponent = view.seats[self.number], view.seats[1 - self.number]
        turbo = {
            place: list(die.sizes or [die.size])
            for place, die in enumerate(own.dice)
            if TURBO.on(die) and self.state == "START_TURN"
        }
        is_unknown = score_margins.worth_may_change(own, opponent)
        return {
            "activeDieArray": [self._active_die_json(view, *each) for each in enumerate(own.dice)],
            "capturedDieArray": self._removed_dice("captured", own.captured),
            "outOfPlayDieArray": self._removed_dice("spent", own.spent),
            "optRequestArray": _options(own.dice),
            "turboSizeArray": as_php_array(turbo),
            "roundScore": as_number(score(own) / 2),
            "sideScore": as_number(round(score_margins.lead_in_sides(own, opponent) / 3, 1)),
            "canStillWin": None
            if is_unknown
            else not score_margins.cannot_be_caught(opponent, own),
        }

    def _active_die_json(self, view: Position, place: int, die: Die) -> Json:
        is_ignored = view.phase is Phase.INITIATIVE and not counts_for_initiative(die)
        properties_by_die = self.properties_by_die[self.number, "dice", place]
        return _with_properties(
            dice.rolled(die), properties_by_die + ["IrrelevantForInitiative"] * is_ignored
        )

    def _removed_dice(self, name: str, row: Row) -> list[Json]:
        """Return the JSON for a row of dice, which `name` says are "captured" or "spent"."""
        return [
            _with_properties(
                dice.out_of_play(die), self.properties_by_die[self.number, name, place]
            )
            for place, die in enumerate(row)
        ]


_EMPTY_FIELDS: Json = {
    **dict.fromkeys(["activeDieArray", "capturedDieArray", "outOfPlayDieArray"], ()),
    **dict.fromkeys(["swingRequestArray", "optRequestArray", "turboSizeArray"], ()),
    **dict.fromkeys(["prevSwingValueArray", "prevOptValueArray"], ()),
    **dict.fromkeys(["roundScore", "sideScore", "canStillWin"]),
}


def _with_properties(die: Json, properties: list[str]) -> Json:
    return die | {"properties": die["properties"] + properties} if properties else die


def _match_to_lineup(recipe: Recipe, lineup: Row) -> Iterator[Die | None]:
    """Yield the lineup's die for each die of the recipe.

    Yield None for a die that is in reserve, or has just been added from it.
    """
    rest = list(lineup)
    for die in recipe:
        yield rest.pop(0) if rest and dice.recipe_of(rest[0]) == die else None


def _sides(die: Die | None) -> tuple[int, ...] | None:
    return die.sides if die else None


def _swing_ranges(recipe: Recipe) -> object:
    """Return the smallest and largest size for each swing letter in the recipe."""
    ranges = {die.letter: SWING_SIZES[die.letter] for die in recipe if die.letter}
    return as_php_array({letter: [sizes[0], sizes[-1]] for letter, sizes in ranges.items()})


def _options(row: Sequence[DieRecipe | Die]) -> object:
    """Return the two sizes of each option die, by its index in the row."""
    return as_php_array({place: die.options for place, die in enumerate(row) if die.options})


def _previous_sizes(row: Sequence[Die | None]) -> Json:
    """Return the swing and option sizes that these dice had, as the protocol's fields."""
    swing = {
        die.letter: die.sides[die.letters.index(die.letter)] for die in row if die and die.letter
    }
    options = {place: die.size for place, die in enumerate(row) if die and die.options}
    return {"prevSwingValueArray": as_php_array(swing), "prevOptValueArray": as_php_array(options)}
