"""Checks a luck record as docs/luck.md specifies, with no code of Sandtable's.

Usage: python3 check_luck.py luck.json
"""

import hashlib
import itertools
import json
import struct
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
CARDS = [rank + suit for rank in RANKS for suit in "CDHS"] + ["Joker", "Joker"]
COLUMNS = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
DIAGONALS = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]
WORD = 2**32


def chacha20(key: bytes, nonce: int) -> Iterator[int]:
    """The words of one stream."""
    for block in itertools.count():
        state = b"expand 32-byte k" + key + struct.pack("<QQ", block, nonce)
        start = struct.unpack("<16I", state)
        x = list(start)
        for a, b, c, d in (COLUMNS + DIAGONALS) * 10:
            for p, q, r, turn in (
                (a, b, d, 16),
                (c, d, b, 12),
                (a, b, d, 8),
                (c, d, b, 7),
            ):
                x[p] = (x[p] + x[q]) % WORD
                x[r] ^= x[p]
                x[r] = (x[r] << turn | x[r] >> (32 - turn)) % WORD
        yield from (
            (mixed + first) % WORD for mixed, first in zip(x, start, strict=True)
        )


def below(words: Iterator[int], n: int) -> int:
    require(0 < n < WORD, "a draw is made from nothing, or from too much")
    return next(word % n for word in words if word < WORD // n * n)


def due(draw: dict[str, Any], words: Iterator[int]) -> int | str:
    """What the stream gives for a draw."""
    if draw["kind"] == "number":
        return below(words, draw["below"])
    if draw["kind"] == "die":
        return below(words, draw["sides"]) + 1
    require(draw["kind"] == "card", "a draw is of an unknown kind")
    deck: list[str] = draw["deck"].split(" ")
    require(
        not Counter(deck) - Counter(CARDS), "a deck is not a list of different cards"
    )
    return sorted(deck, key=CARDS.index)[below(words, len(deck))]


def require(holds: bool, flaw: str) -> None:
    if not holds:
        print(f"Not verified: {flaw}.", file=sys.stderr)
        sys.exit(2)


def check(record: dict[str, Any]) -> None:
    require(record["format"] == 1, "the format is unknown")
    require(record["given"] is False, "the game was played with given luck")
    require(len(record["seeds"]) > 0, "there is no seed")
    taps = b"".join(int(tap).to_bytes(8, "big") for tap in record["taps"])

    for entry in record["seeds"]:
        seed = bytes.fromhex(entry["seed"])
        is_sealed = hashlib.sha256(seed).hexdigest() == entry["commitment"]
        require(len(seed) == 32 and is_sealed, "a seed does not match its commitment")

        key = hashlib.sha256(seed + taps).digest()
        streams: dict[int, Iterator[int]] = {}
        for draw in entry["draws"]:
            words = streams.setdefault(draw["stream"], chacha20(key, draw["stream"]))
            require(due(draw, words) == draw["got"], f"step {draw['step']} is altered")

    print("Verified. Check that the lobby, and then any rewinds, showed exactly:")
    print("\n".join(entry["commitment"] for entry in record["seeds"]))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    check(json.loads(Path(sys.argv[1]).read_bytes()))
