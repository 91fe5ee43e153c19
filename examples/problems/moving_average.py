"""The mean of each window of a signal. Running sums are quick, and their rounding errors add up."""

import numpy as np

sizes = {"n": (1, 10**7), "window": (1, 1000)}
tolerance = 1e-6


def generate(rng, n, window=64):
    return rng.numpy.normal(1000, 1, n + window - 1), window


def work(signal, window):
    return "window", len(signal) - window + 1


def windows(signal, window):
    return np.lib.stride_tricks.sliding_window_view(signal, window).mean(axis=1)


def convolved(signal, window):
    return np.convolve(signal, np.full(window, 1 / window), "valid")


def running_sums(signal, window):
    sums = np.cumsum(np.concatenate(([0], signal)))
    return (sums[window:] - sums[:-window]) / window


def score_error(arguments, given, expected):
    return np.abs(given - expected).max()
