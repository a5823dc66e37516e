"""Measures the computer on scenarios that it was not tuned on. See docs/computer.md."""

import argparse
import json
import math
import re
import statistics
import subprocess
from pathlib import Path
from typing import Any

from scenarios import RULESETS, scenario

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "target/strength"
# How many scenarios each set has. Weights are tuned on one and measured on the other.
SETS = {"test": 30, "tuning": 60}
# A scenario is kept if each side wins at least so many of these games between greedy players.
TRIAL_GAMES, FEWEST_WINS = 20, 4
ATTEMPTS = 200


def simulate(program: str, file: Path, games: int, seats: str) -> dict[str, Any]:
    command = [program, "simulate", str(file), "--json", "--seed", "1", "--swap"]
    command += ["--games", str(games), "--seats", seats]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def generate(program: str, name: str, ruleset: str) -> list[Path]:
    """Writes a set's first valid and fair scenarios, unless they are there already."""
    folder = FOLDER / name / ruleset
    folder.mkdir(parents=True, exist_ok=True)
    files = [folder / f"{number:02}.toml" for number in range(SETS[name])]
    draft = folder.with_suffix(".toml")
    for file in files:
        for attempt in range(ATTEMPTS):
            if file.exists():
                break
            draft.write_text(scenario(ruleset, f"{name} {file.stem} {attempt}"))
            try:
                wins = simulate(program, draft, TRIAL_GAMES, "greedy,greedy")["wins"]
            except subprocess.CalledProcessError as error:
                complaint = error.stderr.decode()
                continue
            complaint = "it is unfair"
            if min(wins) >= FEWEST_WINS:
                draft.rename(file)
        else:
            raise SystemExit(f"Could not make {file}: {complaint}")
    return files


def example(ruleset: str) -> Path:
    """Writes out the example in the ruleset's page of docs/scenarios."""
    page = (ROOT / f"docs/scenarios/{ruleset}.md").read_text()
    file = FOLDER / f"{ruleset}-example.toml"
    file.write_text(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[0])
    return file


def score(program: str, file: Path, games: int, seats: str) -> float:
    result = simulate(program, file, games, seats)
    return 100 * (result["player_wins"][0] + result["draws"] / 2) / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", help="all, if none is named")
    parser.add_argument("--program", default="target/release/sandtable")
    parser.add_argument("--seats", default="computer,greedy")
    parser.add_argument("--games", type=int, default=60, help="for each scenario")
    parser.add_argument("--tuning", action="store_true", help="only write that set")
    options = parser.parse_args()
    program, games, seats = options.program, options.games, options.seats
    for ruleset in options.rulesets or RULESETS:
        if options.tuning:
            print(generate(program, "tuning", ruleset)[0].parent, flush=True)
            continue
        files = generate(program, "test", ruleset)
        scores = [score(program, file, games, seats) for file in files]
        error = 2 * statistics.stdev(scores) / math.sqrt(len(scores))
        documented = score(program, example(ruleset), 10 * games, seats)
        print(
            f"{ruleset:9}{statistics.mean(scores):.1f}% ± {error:.1f}",
            f"(from {min(scores):.0f} to {max(scores):.0f}), example {documented:.1f}%",
            flush=True,
        )


if __name__ == "__main__":
    main()
