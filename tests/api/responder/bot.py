"""A random player that knows only what replies tell it. It imports none of our rules.

It fails if a move that it holds legal is refused, or if a listed attack cannot be found.
"""

from itertools import combinations, product

from tests.api.responder.client import stamp, turn

UNEVEN_BUTTONS = {"Gordo", "Guillermo", "Oregon"}  # which refuse some sizes


def entries(mapping):
    return dict(enumerate(mapping)) if isinstance(mapping, list) else mapping


def has(die, *skills):
    return any(skill in die["skills"] for skill in skills)


def least(die):
    return sum(half["sides"] > 0 for half in die.get("subdieArray", [die]))


def lower_values(die):
    values = range(least(die), die["value"] + 1)
    return [v for v in values if "wildcardPropsArray" not in die or not 13 < v < 20]


def shares(die):
    if has(die, "Warrior"):
        return [die["value"]]
    values = list(range(least(die), die["value"] + 1)) if has(die, "Stinger") else [die["value"]]
    return values + [-value for value in values] * has(die, "Konstant")


def sums(choices):
    found = {0}
    for options in choices:
        found = {total + option for total in found for option in options}
    return found


def helps(kind, attackers, target, own):
    """The amounts of Fire help that make a Power or Skill attack work. Just 0 if it needs none."""
    dice = [own[place] for place in attackers]
    if kind == "Power":
        is_ace = "wildcardPropsArray" in dice[0] and dice[0]["value"] == 1
        short = target["value"] - (14 if is_ace else dice[0]["value"])
        wanted = set(range(max(short, 0), 200))
    else:
        wanted = {target["value"] - total for total in sums(map(shares, dice))}
    gifts = ([own[p]["value"] - v for v in lower_values(own[p])] for p in donors(attackers, own))
    room = sum(die["sides"] - die["value"] for die in dice)
    return {0} if 0 in wanted else {help for help in sums(gifts) & wanted if help <= room}


def donors(attackers, own):
    fire = (place for place, die in enumerate(own) if has(die, "Fire") and not has(die, "Warrior"))
    return [place for place in fire if place not in attackers]


def is_legal(kind, attackers, targets, own, theirs):
    dice, hit = [own[place] for place in attackers], [theirs[place] for place in targets]
    die, target, is_group = dice[0], hit[0], len(dice) > 1
    if any("Dizzy" in each["properties"] for each in dice) or any(has(t, "Warrior") for t in hit):
        return False
    if not is_group and has(die, "Stealth", "Warrior"):
        return False
    if not is_group and kind != "Boom" and any(has(each, "Stealth") for each in hit):
        return False
    shadowy = has(die, "Shadow") or (has(die, "Queer") and die["value"] % 2)
    adds_up = sum(each["value"] for each in hit) == die["value"]
    match kind:
        case "Power":
            is_barred = shadowy or has(die, "Konstant", "Fire")
            return not is_barred and helps(kind, attackers, target, own)
        case "Skill":
            is_barred = has(target, "Insult") or any(has(each, "Berserk") for each in dice)
            is_barred |= sum(has(each, "Warrior") for each in dice) > 1
            is_barred |= not is_group and has(die, "Konstant")
            return not is_barred and helps(kind, attackers, target, own)
        case "Shadow":
            return shadowy and die["value"] <= target["value"] <= die["sides"]
        case "Rush":
            return adds_up and any(has(each, "Rush") for each in [die, *hit])
        case "Speed" | "Berserk":
            return has(die, kind) and adds_up
    return has(die, kind)


def attacks(kind, own, theirs):
    most = len(own) if kind == "Skill" else 1
    counts = {"Speed": range(1, 12), "Berserk": range(1, 12), "Rush": [2]}.get(kind, [1])
    groups = [g for n in range(1, most + 1) for g in combinations(range(len(own)), n)]
    return list(product(groups, [g for n in counts for g in combinations(range(len(theirs)), n)]))


MAX_LOADS = 2000  # of one game, so that a game which never ends fails its test


class Bot:
    def __init__(self, luck):
        self.luck, self.met = luck, set()

    def play(self, callers, game):
        """Play the game to its end, and return its final data."""
        stamps, seat = [], 0
        for _ in range(MAX_LOADS):
            if (data := callers[seat].load(game))["gameState"] == "END_GAME":
                break
            own, rival = (data["playerDataArray"][each] for each in (seat, 1 - seat))
            if own["waitingOnAction"]:
                if data["gameState"] != "CHOOSE_AUXILIARY_DICE":  # a secret yes moves no stamp
                    stamps.append(data["timestamp"])
                self.met |= {data["gameState"], *data["gameSkillsInfo"]}
                getattr(self, data["gameState"].lower())(callers[seat], data, own, rival)
            seat = 1 - seat
        assert data["gameState"] == "END_GAME", f"Game {game} did not end in {MAX_LOADS} loads."
        assert stamps == sorted(set(stamps))
        return data

    def _offer(self, data, own, skill):
        places = [place for place, die in enumerate(own["activeDieArray"]) if has(die, skill)]
        if self.luck.random() < 0.2 or (skill, own["button"]["name"]) == ("Auxiliary", "Gordo"):
            return {"game": data["gameId"], "action": "decline"}
        return {"game": data["gameId"], "action": "add", "dieIdx": str(self.luck.choice(places))}

    def choose_auxiliary_dice(self, caller, data, own, rival):
        caller.ok("reactToAuxiliary", **self._offer(data, own, "Auxiliary"))

    def choose_reserve_dice(self, caller, data, own, rival):
        caller.ok("reactToReserve", **self._offer(data, own, "Reserve"))

    def specify_dice(self, caller, data, own, rival):
        for _ in range(200):
            ranges = entries(own["swingRequestArray"]).items()
            options = entries(own["optRequestArray"]).items()
            reply = caller.call(
                "submitDieValues",
                **stamp(data),
                swingValueArray={letter: str(self.luck.randint(*span)) for letter, span in ranges},
                optionValueArray={place: self.luck.choice(sizes) for place, sizes in options},
            )
            if reply["data"] or own["button"]["name"] not in UNEVEN_BUTTONS:
                break
        assert reply["data"], reply

    def react_to_initiative(self, caller, data, own, rival):
        dice = own["activeDieArray"]
        ready = [(place, die) for place, die in enumerate(dice) if not has(die, "Warrior")]
        lowered = {place: least(die) for place, die in ready if has(die, "Focus")}
        ways = [("decline", [], [])]
        ways += [("chance", [place], ["reroll"]) for place, die in ready if has(die, "Chance")]
        if _rank(dice, lowered) < _rank(rival["activeDieArray"], {}):
            ways += [("focus", list(lowered), list(map(str, lowered.values())))] * 2
        action, places, values = self.luck.choice(ways)
        answer = {"action": action, "dieIdxArray": places, "dieValueArray": values}
        gained = caller.ok("reactToInitiative", **stamp(data), **answer)["gainedInitiative"]
        assert action == "chance" or gained == (action == "focus")
        self.met.add(action)

    def start_turn(self, caller, data, own, rival):
        kind = self.luck.choice(data["validAttackTypeArray"])
        self.met.add(f"{kind} attack")
        if kind == "Pass":
            caller.ok("submitTurn", **turn(data, self.luck.choice(["Pass", "Default"])))
            return
        dice = own["activeDieArray"], rival["activeDieArray"]
        candidates = attacks(kind, *dice)
        self.luck.shuffle(candidates)
        for picked in (each for each in candidates if is_legal(kind, *each, *dice)):
            turbo = entries(own["turboSizeArray"]).items()
            sizes = {p: self.luck.choice(each) for p, each in turbo if int(p) in picked[0]}
            for named in [self.luck.choice([kind, "Default"]), kind]:
                reply = caller.call("submitTurn", **turn(data, named, *picked), turboVals=sizes)
                if reply["data"]:
                    return
                if not reply["message"].startswith("Default attack is ambiguous"):
                    break
                self.met.add("ambiguous")
            assert kind == "Trip", (reply, picked, dice)  # it does not work out a Trip's odds
        raise AssertionError(f"No {kind} attack among {dice}")

    def adjust_fire_dice(self, caller, data, own, rival):
        dice, (kind,) = own["activeDieArray"], data["validAttackTypeArray"]
        attackers = [place for place, die in enumerate(dice) if "IsAttacker" in die["properties"]]
        (target,) = (d for d in rival["activeDieArray"] if "IsAttackTarget" in d["properties"])
        places, wanted = donors(attackers, dice), helps(kind, attackers, target, dice)
        total = sum(dice[place]["value"] for place in places)
        settings = product(*(lower_values(dice[place]) for place in places))
        values = self.luck.choice([each for each in settings if total - sum(each) in wanted])
        answer = {"action": "turndown", "dieIdxArray": places, "dieValueArray": values}
        if self.luck.random() < 0.3:
            answer = {"action": "cancel", "dieIdxArray": [], "dieValueArray": []}
        caller.ok("adjustFire", **stamp(data), **answer)
        self.met.add(answer["action"])


def _rank(dice, lowered):
    ignored = ("Trip", "Stinger", "Rage", "Slow", "Warrior")
    values = (lowered.get(p, die["value"]) for p, die in enumerate(dice) if not has(die, *ignored))
    return [*sorted(values), 999]
