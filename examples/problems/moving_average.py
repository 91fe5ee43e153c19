"""The mean of each window of a signal. Running sums are quick, and their rounding errors add up."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

sizes = {"n": (1, 10**7), "window": (1, 1000)}
tolerance = 1e-6


def generate(rng: Any, n: int, window: int = 64) -> tuple[Signal, int]:
    return rng.numpy.normal(1000, 1, n + window - 1), window


def work(signal: Signal, window: int) -> tuple[str, int]:
    return "window", len(signal) - window + 1


def windows(signal: Signal, window: int) -> Any:
    return np.lib.stride_tricks.sliding_window_view(signal, window).mean(axis=1)


def convolved(signal: Signal, window: int) -> Any:
    return np.convolve(signal, np.full(window, 1 / window), "valid")


def running_sums(signal: Signal, window: int) -> Any:
    sums: Signal = np.cumsum(np.append(0.0, signal))
    return (sums[window:] - sums[:-window]) / window


def score_error(arguments: tuple[Signal, int], given: Signal, expected: Signal) -> float:
    return float(np.abs(given - expected).max())
