"""`make soak`: the long form of the fault tests."""

import argparse
import time
from random import Random

from tests.history.test_kills import kill_while_mending
from tests.support import faults, fuzz
from tests.support.harness import CAST, scratch


def kills(random, count):
    torn = 0
    for _ in range(count // 40):
        with scratch() as journal:
            journal.given(CAST)
            torn += sum(faults.kill_during_moves(journal, random) for _ in range(10))
    print(f"moves: {count // 4} kills, {torn} of them inside a write", flush=True)
    with scratch() as journal:
        killer = faults.Killer(journal)
        for name in killer.commands:
            lost = sum(killer.kill(name, random) for _ in range(count // 4))
            print(f"{name}: {count // 4} kills, {lost} before it took effect and the rest after", flush=True)
    with scratch() as journal:
        for name, lost in kill_while_mending(journal, random, count // 8).items():
            print(f"{name}: {count // 8} kills, {lost} before it took effect and the rest after", flush=True)


def replacements():
    for arriving in ("older", "newer", "same", "none"):
        for attempt in range(30):
            with scratch(attempt) as journal:
                faults.crash_then_replace(journal.given(CAST + "> Rain.\n" * 7 * attempt), attempt % 6, arriving)
        print(f"a crash in mid-commit, and then a copy ({arriving}): 30 kills", flush=True)


def failures():
    for call, error in [("pwrite64", "EIO"), ("pwrite64", "ENOSPC"), ("/f(data)?sync", "EIO"), ("/unlink(at)?", "EIO")]:
        for for_good in (False, True):
            with scratch() as journal:
                steps = faults.fail_each_step(journal.given(CAST), call, error, for_good=for_good)
            print(f"{call} failing with {error}{' from then on' * for_good}: {steps} points of a move", flush=True)


def fuzzing(random, minutes):
    for fuzzer in fuzz.FUZZERS:
        rounds, deadline = 0, time.monotonic() + 60 * minutes
        with scratch() as journal:
            while time.monotonic() < deadline:
                seed, rounds = random.randrange(2**32), rounds + 1
                try:
                    fuzzer(journal, Random(seed))
                except Exception as error:
                    error.add_note(f"{fuzzer.__name__}, seed {seed}")
                    raise
        print(f"fuzzing {fuzzer.__name__}: {rounds} rounds", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--minutes", type=float, default=2, help="for each fuzzer")
    options = parser.parse_args()
    kills(Random(options.seed), options.kills)
    with scratch() as journal:
        faults.write_at_once(journal, 500)
    print("four writers: 2000 moves tried", flush=True)
    replacements()
    failures()
    fuzzing(Random(options.seed), options.minutes)


main()
