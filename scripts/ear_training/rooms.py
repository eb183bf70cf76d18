"""Endless made-up rooms, microphones and noises."""

import numpy as np

from scripts.hearing_room import RATE, speech_power


def in_some_room(dry, kitchen, rng):
    """`dry` as a microphone might get it, with its words at the same times."""
    wet = dry
    if rng.random() < 0.85:
        response, size = _response(rng), 1 << (len(dry) + RATE).bit_length()
        wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(response, size))[: len(dry)]
    if rng.random() < 0.92:
        below = rng.uniform(7, 24) if rng.random() < 0.8 else rng.uniform(24, 45)
        noise = some_noise(len(dry), kitchen, rng)
        wet = wet + noise * np.sqrt(speech_power(wet) / np.square(noise).mean() / 10 ** (below / 10))
    return coloured(wet, rng, 4.0)


def some_noise(length, kitchen, rng):
    kind = rng.random()
    if kind < 0.6:
        return coloured(kitchen.noise(length, rng), rng, 5.0 * (kind < 0.4))
    if kind < 0.7:
        return coloured(kitchen.babble(length, rng), rng, 3.0)
    noise = rng.normal(size=length)
    for start in rng.integers(length, size=rng.integers(5)):  # clatter
        noise[start:] *= 1 + rng.uniform(2, 10) * np.exp(-np.arange(length - start) / rng.uniform(100, 1500))
    return coloured(noise, rng, 5.0, tilt=rng.uniform(-7, 0))


def coloured(samples, rng, spread, tilt=0.0):
    """Through a random equaliser. `spread` is in decibels, and `tilt` in decibels an octave."""
    size = 1 << len(samples).bit_length()
    octaves = np.log2(np.maximum(np.fft.rfftfreq(size, 1 / RATE), 62.5) / 62.5)
    gains = np.interp(octaves, np.arange(8), rng.normal(0, spread, 8)) + tilt * octaves
    return np.fft.irfft(np.fft.rfft(samples, size) * 10 ** (gains / 20))[: len(samples)]


def _response(rng):
    """The direct sound, a few early echoes, and a tail in which high notes die first."""
    times = np.arange(RATE) / RATE
    ringing = rng.uniform(0.2, 0.75)
    spectrum, hertz = np.fft.rfft(rng.normal(size=RATE)), np.fft.rfftfreq(RATE, 1 / RATE)
    tail = sum(
        np.fft.irfft(spectrum * ((low <= hertz) & (hertz < high)))
        * 10 ** (-3 * times / (ringing * share * rng.uniform(0.8, 1.2)))
        for low, high, share in ((0, 500, 1.1), (500, 3000, 1.0), (3000, RATE, 0.8))
    )
    tail *= np.minimum(1, times / rng.uniform(0.003, 0.025))
    tail /= np.linalg.norm(tail)
    echoes = rng.integers(20, 500, size=8)
    tail[echoes] += rng.normal(0, rng.uniform(0.03, 0.2), 8)
    tail[0] = np.linalg.norm(tail) * 10 ** (rng.uniform(-14, 5) / 20)
    return tail
