"""Seeded damage to the sample: every command must answer or refuse, and never crash.

FLOPWATCH_FUZZ_ROUNDS asks for a longer run, which is most useful in a build with sanitizers."""

import json
import os
import random
from pathlib import Path
from typing import Any, Iterator

from harness import run
from program import PROGRAM, SAMPLE, CommandTest

NUMBERS = [0, 1, 2**31, 2**63 - 1, None]
REALS = NUMBERS + [5e-324, 1e-300, 1.7e308, 0.5]
TEXTS = ["", " ", "%s%n", "\x1b\u202e\n", "m=", "x" * 5000, "cpu", "cuda", None]
ANYTHING = [-1, "text", [], [[]], {}, True]

COMMANDS = [["report", "a.json", "--sort", "gflops", "--format", "markdown", "--csv", "-"],
            ["report", "a.json", "b.json", "a.json", "--format", "text", "--json", "merged.json"],
            ["report", "merged.json", "--filter", "l", "--table", "regions", "--csv", "-"],
            ["report", "b.json", "--top", "2", "--html", "-"],
            ["compare", "a.json", ".", "--html", "page.html"],
            *(["plot", "a.json", "b.json", "--kind", kind, "-o", "plot.gp"]
              for kind in ("rate", "roofline", "sustained"))]


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    if not isinstance(value, (dict, list)):
        return
    for key in value if isinstance(value, dict) else range(len(value)):
        if key != "flopwatch":
            yield value, key
            yield from places(value[key])


def damaged(dice: random.Random) -> bytes:
    """Mostly extreme values of the right type, so that the damage gets past the reader."""
    document = json.loads(Path(SAMPLE).read_bytes())
    every_place = list(places(document))
    for holder, key in dice.sample(every_place, dice.choice([3, 30, 100])):
        choices = {int: NUMBERS, float: REALS, str: TEXTS}.get(type(holder[key]))
        if choices and isinstance(holder, dict) and key not in ("status", "rate_basis"):
            holder[key] = dice.choice(choices[:-1] if key in ("case", "name") else choices)
    if dice.random() < 0.2:
        holder, key = dice.choice(every_place)
        holder[key] = dice.choice(ANYTHING)
    data = bytearray(json.dumps(document).encode())
    if dice.random() < 0.1:
        data[dice.randrange(len(data))] = dice.randrange(256)
    return bytes(data)


class FuzzTest(CommandTest):
    def test_damaged_files(self) -> None:
        answered = 0
        for seed in range(int(os.environ.get("FLOPWATCH_FUZZ_ROUNDS", "25"))):
            dice = random.Random(seed)
            self.write("merged.json")
            for name in ("a.json", "b.json"):
                (self.folder / name).write_bytes(damaged(dice))
            for command in COMMANDS:
                done = run(PROGRAM, *command, cwd=self.folder)
                context = f"seed {seed}, {command}: {done.stderr}"
                self.assertIn(done.returncode, (0, 1, 2), context)
                self.assertNotRegex(done.stderr, "Sanitizer|runtime error|merged.json:", context)
                self.assertNotRegex(done.stdout, r"\b-?(nan|inf)\b", context)
                answered += done.returncode != 2
        self.assertGreater(answered, 50)
