"""Measures, and prints a figure beside its baseline."""

import statistics
import time


def timed(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def in_turn(ours, baseline, runs):
    """Alternates the two, so that a busy machine slows both. Each returns its milliseconds."""
    pairs = [(ours(), baseline()) for _ in range(runs)]
    return [list(times) for times in zip(*pairs, strict=True)]


def percentile_95(times):
    return statistics.quantiles(times, n=20)[-1]


def report(what, ours, target, against, baseline):
    print(f"{what}\n    {ours:8.1f} ms   target: {target}")
    print(
        f"    {baseline:8.1f} ms   baseline: {against} (ours is {ours / baseline:.2f}×)", flush=True
    )
