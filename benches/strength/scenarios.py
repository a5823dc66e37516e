"""Makes up scenarios with varied maps, forces and ways to win. Not every one is valid or fair."""

import json
from collections.abc import Callable
from random import Random

Table = dict[str, object]
Ground = list[list[str]]

NAMES = ["Alder", "Birch", "Cedar", "Damson", "Elder", "Fir", "Gorse", "Hazel"]
SIDES = ["Reds", "Blues"]


def toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{k} = {toml(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    if isinstance(value, str) and "\n" in value:
        return f"'''\n{value}'''"
    return json.dumps(value)


def point(x: int, y: int) -> str:
    letters = "A" * (x >= 26) + chr(ord("A") + x % 26)
    return f"{letters}{y + 1}"


def area(left: int, top: int, right: int, bottom: int) -> str:
    return f"{point(left, top)}-{point(right, bottom)}"


def landscape(rng: Random, width: int, height: int, signs: str, size: int) -> Ground:
    """Open ground with patches of each sign, which are at most `size` across."""
    ground = [["."] * width for _ in range(height)]
    for _ in range(round(rng.uniform(0.3, 1.2) * width * height / (size + 1) ** 2)):
        left, top = rng.randrange(width), rng.randrange(height)
        across, down = (rng.randint((size + 1) // 2, size) for _ in range(2))
        paint(ground, left, top, left + across - 1, top + down - 1, rng.choice(signs))
    return ground


def paint(g: Ground, left: int, top: int, right: int, bottom: int, sign: str) -> None:
    for row in g[top : bottom + 1]:
        row[left : right + 1] = sign * len(row[left : right + 1])


def drawn(ground: Ground) -> str:
    return "".join("".join(row) + "\n" for row in ground)


def sometimes(rng: Random, chance: float, **keys: object) -> Table:
    return keys if rng.random() < chance else {}


def skirmish(rng: Random) -> Table:
    width, height = rng.randint(12, 26), rng.randint(8, 22)
    ground, middle = landscape(rng, width, height, "**TttR:#", 3), height // 2
    if rng.random() < 0.25:
        paint(ground, width // 2, 0, width // 2, height, "~")
        paint(ground, width // 2, middle, width // 2, middle + 1, "H")
    plot = rng.choice(["brawl", "objective", "objective", "ambush", "escort", "raid"])
    file: Table = {"turns": rng.randint(4, 10)}
    if plot == "objective":
        x, y = width // 2 + rng.randint(-2, 1), rng.randint(1, height - 4)
        paint(ground, x, y, x + 2, y + 2, ".")
        file["objective"] = {"name": "the green", "area": area(x, y, x + 2, y + 2)}

    sides, size, has_chiefs = [], rng.randint(3, 8), rng.random() < 0.5
    weapons = ["knife", "hand axe", "sword", "short spear", "long spear"]
    missiles = ["javelin", "throwing axe", "sling", "self bow", "longbow"]
    armours = ["none", "leather", "shield", "leather and shield", "mail"]
    for number, edge in enumerate([0, width - 1]):
        side: Table = {"name": SIDES[number], "motivation": rng.randint(1, 3)}
        hides = number == 0 and plot in ("ambush", "escort")
        enters = number == 1 and plot in ("ambush", "escort", "raid")
        figures: list[Table] = []
        for name in NAMES[: size - rng.randint(0, 1)]:
            figure: Table = {"name": f"{SIDES[number][:-1]} {name}"}
            figure |= {"weapon": rng.choice(weapons), "armour": rng.choice(armours)}
            figure |= sometimes(rng, 0.35, missile=rng.choice(missiles))
            figure |= sometimes(rng, 0.1 * (not hides), armour="light cavalry")
            figure |= sometimes(rng, 0.15, bruiser=1)
            figures.append(figure)
        figures[0] |= {"leader": rng.randint(1, 2), "vital": has_chiefs}

        if enters:
            paint(ground, edge - 1, middle - 2, edge, middle + 2, ".")
            side["enters_at"] = area(edge, middle - 2, edge, middle + 2)
        else:
            for figure, y in zip(figures, rng.sample(range(height), len(figures))):
                x = abs(edge - rng.randint(1, width // 3 if hides else 2))
                ground[y][x], figure["at"] = "*" if hides else ".", [point(x, y)]
        if hides:
            side["hides_in"] = area(0, 0, width // 2 - 1, height - 1)
        if enters and plot == "escort":
            paint(ground, 0, middle - 1, 0, middle + 1, ".")
            figures[0] |= {"vital": True, "goal": area(0, middle - 1, 0, middle + 1)}
        if number == 0 and plot not in ("brawl", "objective"):
            side["wins_on_time"] = True
        side |= sometimes(rng, 0.5, breaks_at=len(figures) // 2 + 1)
        sides.append(side | {"figures": figures})
    return file | {"map": drawn(ground), "sides": sides}


def hammer(rng: Random) -> Table:
    width, height, size = rng.randint(6, 12), rng.randint(5, 9), rng.randint(3, 8)
    ground = landscape(rng, width, height, "hhwwb", 1)
    if rng.random() < 0.25:
        paint(ground, width // 2, 0, width // 2, height, "~")
        for y in rng.sample(range(height), 3):
            ground[y][width // 2] = "f"
    field = [(x, y) for x in range(2, width - 2) for y in range(height)]
    field = [(x, y) for x, y in field if ground[y][x] != "~"]
    objectives = rng.sample(field, rng.choice([0, 1, 1, 2, 3, 3]))
    victory: Table = {"areas": ", ".join(point(*at) for at in objectives)}
    victory |= sometimes(rng, 0.3 * (len(objectives) == 1), attacker=SIDES[0])

    troops = 3 * ["light_infantry", "heavy_infantry"] + ["rabble", "chariots"]
    troops += ["light_cavalry", "heavy_cavalry"]
    others = ["commander", "commander", "hero", "mage", "monster", "war_machine"]
    others += ["war_beast", "flying_fighters", "dragon"]
    sides = []
    for number, left in enumerate([0, width - 2]):
        paint(ground, left, 0, left + 1, height, ".")
        units: list[Table] = [
            {"type": kind, "name": name}
            | sometimes(rng, 0.3, quality=rng.choice(["elite", "poor"]))
            for kind, name in zip(rng.choices(troops, k=size), NAMES)
        ]
        for kind in dict.fromkeys(rng.sample(others, rng.randint(0, 3))):
            spells = rng.sample(["fireball", "petrify", "mist"], 2)
            units.append({"type": kind} | sometimes(rng, kind == "mage", spells=spells))
        home, zone = ["west", "east"][number], area(left, 0, left + 1, height - 1)
        side: Table = {"name": SIDES[number], "home": home, "deploy": zone}
        sides.append(side | {"units": units})
    return {
        "turns": rng.randint(6, 12),
        "grid": rng.choice(["squares", "squares", "hexes", "offset_squares"]),
        "activation": rng.choice(["dice", "dice", "cards"]),
        "fog": rng.random() < 0.2,
        "map": drawn(ground),
        "sides": sides,
    } | sometimes(rng, bool(objectives), victory=victory)


def squads(rng: Random) -> Table:
    width, height, size = rng.randint(16, 36), rng.randint(8, 22), rng.randint(2, 4)
    ground = landscape(rng, width, height, "::#", 3)
    for _ in range(rng.randint(1, 3)):
        x, y = rng.randint(width // 3, 2 * width // 3), rng.randint(1, height - 2)
        paint(ground, x - 1, y - 1, x + 1, y + 1, rng.choice(".:"))
        ground[y][x] = "*"

    def figure(name: str, fight: int, **keys: object) -> Table:
        ratings = {"move": rng.randint(4, 5), "fight": fight, "attacks": fight // 2}
        ratings |= {"reflex": rng.randint(3, 4), "might": rng.randint(3, 4)}
        ratings |= {"save": rng.randint(4, 6), "nerve": rng.randint(7, 9)}
        return {"name": name, "shoot": rng.randint(3, 4), **ratings, **keys}

    figures = [figure("Guard", 2), figure("Marine", 3), figure("Brute", 6)]
    figures.append(figure("Captain", 5, character=True, wounds=2, parries=1))
    weapons: list[Table] = [
        {"name": "Pistol", "range": 8, "strength": 3},
        {"name": "Rifle", "range": rng.randint(12, 18), "strength": rng.randint(3, 4)},
        {"name": "Flamer", "range": 6, "strength": 4, "pierce": 2, "kind": "flame"},
        {"name": "Cannon", "range": 24, "strength": 7, "pierce": 3, "heavy": True},
        {"name": "Repeater", "range": 20, "strength": 4, "kind": "sustained"},
        {"name": "Mortar", "strength": 4, "kind": "guess", "heavy": True},
    ]
    car = {"name": "Car", "move": 9, "armour": 9, "crew": 2, "weapon": "Repeater"}
    sides = []
    for number, left in enumerate([0, width - 4]):
        paint(ground, left, 0, left + 3, height, ".")
        units: list[Table] = []
        for place in range(size):
            kind = rng.choice(["Guard", "Marine", "Marine", "Brute"])
            unit: Table = {"kind": kind, "count": rng.randint(3, 6)}
            unit["weapon"] = "Pistol" if kind == "Brute" else "Rifle"
            unit |= sometimes(rng, 0.4, specialist=rng.choice(weapons[2:])["name"])
            unit |= sometimes(rng, 0.15, packs="sound")
            unit |= sometimes(rng, 0.15, smoke=True)
            if place == 2 and rng.random() < 0.5:
                unit = {"kind": "Captain", "weapon": "Pistol"}
            if place == 3 and rng.random() < 0.4:
                unit = {"kind": "Car"}
            at = point(left + 1 + number, (2 * place + 1) * height // (2 * size))
            units.append(unit | {"number": 1 + size * number + place, "at": at})
        sides.append({"name": SIDES[number], "units": units})
    return {
        "rounds": rng.randint(3, 6),
        "classic": rng.random() < 0.2,
        "map": drawn(ground),
        "sides": sides,
        "figures": figures,
        "weapons": weapons,
        "vehicles": [car],
    }


def battle(rng: Random) -> Table:
    span = rng.choice([24, 36])
    ground, size = landscape(rng, span, span, "WW^^:#", span // 5), rng.randint(3, 6)
    x, y = rng.randint(4, span - 10), span // 2 - 3 + rng.randint(-1, 1)
    paint(ground, x, y, x + 5, y + 5, rng.choice("^."))
    objective: Table = {"kind": rng.choice(["score", "occupy"]), "name": "the knoll"}
    objective["area"] = area(x, y, x + 5, y + 5)

    types = rng.choice(
        [
            [f"Ancient {it}" for it in ["Infantry", "Archers", "Cavalry"]],
            [f"Dark Ages {it}" for it in ["Infantry", "Warband", "Skirmishers"]],
            [f"Medieval {it}" for it in ["Knights", "Archers", "Men-at-Arms", "Levy"]],
        ]
    )
    sides = []
    for number, top in enumerate([span - 5, 2]):
        paint(ground, 0, top - 2, span, top + 4, ".")
        units: list[Table] = [
            {"name": name, "type": rng.choice(types)} for name in NAMES[:size]
        ]
        units[0] |= sometimes(rng, 0.5, general=True)
        units[1] |= sometimes(rng, 0.3, hero=True)
        units[-1] |= sometimes(rng, 0.25, type="Caster")
        edge, zone = ["south", "north"][number], area(2, top, span - 3, top + 2)
        side: Table = {"name": SIDES[number], "edge": edge, "zone": zone}
        sides.append(side | {"units": units})
    return {
        "turns": rng.randint(8, 15),
        "switches": {"small_table": span == 24},
        "map": drawn(ground),
        "sides": sides,
    } | sometimes(rng, 0.75, objective=objective)


def siege(rng: Random) -> Table:
    runs = [rng.choice("WWw") * rng.randint(2, 4) for _ in range(rng.randint(2, 3))]
    wall, gate = "T" + runs[0] + "G" + "T".join(runs[1:]) + "T", 1 + len(runs[0])
    width, front = len(wall), rng.randint(3, 5)
    rows = front * ["." * width] + [wall] + 2 * ["," * width]
    troops = [
        {"name": name, "count": rng.randint(10, 20), "morale": rng.randint(6, 7)}
        | {"melee": rng.randint(3, 5), "shooting": rng.randint(4, 5)}
        | {"save": rng.randint(4, 6), "special": special, "icon": "pikeman"}
        for name, special in zip(NAMES, [[], [], ["horde"], ["bows"]])
    ]
    size = rng.randint(2, 4)
    posts = [gate] + rng.sample([x for x in range(width) if x != gate], size - 1)
    defenders = [
        {"number": 21 + number, "name": rng.choice(NAMES[:4]), "at": point(x, front)}
        for number, x in enumerate(posts)
    ]
    attackers = [
        {"number": 1 + number, "name": rng.choice(NAMES[:4]), "at": point(x, 0)}
        | sometimes(rng, 0.8, gear=rng.choice(["ladder", "ram", "siege_tower"]))
        for number, x in enumerate(rng.sample(range(width), size + rng.randint(1, 3)))
    ]
    return {
        "rounds": rng.randint(5, 9),
        "map": "\n".join(rows) + "\n",
        "gates": [{"at": point(gate, front), "doors": rng.randint(1, 3)}],
        "objectives": point(gate, front + rng.choice([0, 0, 1])),
        "rally_point": point(gate, front + 2),
        "troops": troops,
        "sides": [
            {"name": name, "units": units}
            for name, units in zip(SIDES, [attackers, defenders])
        ],
    }


def trenches(rng: Random) -> Table:
    cards: list[Table] = [
        {"rank": str(n), "name": "Company", "role": "battalion"}
        | {"strength": n, "size": max(1, n - rng.randint(0, 2))}
        for n in sorted(rng.sample(range(2, 11), rng.randint(3, 7)))
    ]
    support: list[Table] = [
        {"rank": "J", "name": "Scouts", "role": "recon"},
        {"rank": "Q", "name": "Mortar", "role": "mortar", "strength": 0, "size": 6},
        {"rank": "K", "name": "Barrage", "role": "barrage"},
        {"rank": "A", "name": "Reserve", "role": "wild", "strength": 8, "size": 5},
        {"rank": "X", "name": "Guns", "role": "machine_guns", "strength": 7, "size": 3},
    ]
    cards += rng.sample(support, rng.randint(2, 5))
    sides = []
    for name in ["Red", "Blue"]:
        wire = rng.randint(1, 4)
        steps = {"level": wire, "back_one": wire + 1, "back_two": wire + 2}
        deck = {card["rank"]: rng.randint(3, 6) for card in cards}
        sides.append(
            {"name": name, "deck": deck, "muster": rng.randint(7, 11)}
            | {"set_up_limit": rng.randint(4, 7), "hand": rng.randint(4, 7)}
            | {"orders": rng.randint(2, 4), "wire": {"advanced": 0} | steps}
        )
    return {
        "days": rng.randint(3, 7),
        "par": rng.randint(0, 2),
        "sectors": [{"name": it, "value": rng.randint(1, 3)} for it in NAMES[:3]],
        "cards": cards,
        "sides": sides,
    }


RULESETS: dict[str, Callable[[Random], Table]] = {
    it.__name__: it for it in [skirmish, hammer, battle, trenches, siege, squads]
}


def scenario(ruleset: str, seed: str) -> str:
    heading = {"ruleset": ruleset, "title": "A Trial", "briefing": "It is made up."}
    file = heading | RULESETS[ruleset](Random(seed))
    return "".join(f"{key} = {toml(value)}\n" for key, value in file.items())
