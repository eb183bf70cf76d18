"""Put a recording in a room, as the reference data's README defines "close", "table" and "house"."""

from pathlib import Path

import numpy as np
import soundfile

RATE = 16_000


def read(path):
    return soundfile.read(path, dtype="float32")[0]


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def close(speech):
    """As recorded, with half a second of silence before and one second after."""
    return np.concatenate([silence(0.5), speech, silence(1.0)], dtype=np.float32)


def speech_power(samples):
    """The mean power of the 20 ms frames within 20 dB of the loudest."""
    powers = np.square(samples[: len(samples) // 320 * 320].reshape(-1, 320)).mean(axis=1)
    return float(powers[powers >= powers.max() / 100].mean())


class Kitchen:
    """Rooms and noise from the `hearing` folder of the reference data.

    The "tuning" and "held-out" parts share no seat, no room of the house and no stretch of noise.
    """

    def __init__(self, folder, part="all"):
        def share(things):
            half = len(things) // 2
            return {"all": things, "held-out": things[half:]}.get(part, things[:half])

        self.seats = share([read(path) for path in sorted(Path(folder).glob("rooms/*.wav"))])
        self._house = share([read(path) for path in sorted(Path(folder).glob("house/*.wav"))])
        self._noise = share(read(Path(folder) / "kitchen.flac"))
        self._babble = share(read(Path(folder) / "babble.flac"))

    def noise(self, length, rng):
        """`length` samples from a random place, as recorded. `rng` is a numpy Generator."""
        return _stretch(self._noise, length, rng)

    def babble(self, length, rng):
        return _stretch(self._babble, length, rng)

    def table(self, speech, rng, below=15.0, seat=None):
        """`close(speech)` from a seat (random unless given), with noise `below` decibels under the speech."""
        response = self.seats[rng.integers(len(self.seats)) if seat is None else seat % len(self.seats)]
        return _mix(speech, response, self._noise, below, rng)

    def house(self, speech, rng, below=15.0):
        """The same in a measured room."""
        return _mix(speech, self._house[rng.integers(len(self._house))], self._noise, below, rng)

    def party(self, speech, rng, below=15.0):
        """At the table, with four people talking in place of the kitchen's noise."""
        return _mix(speech, self.seats[rng.integers(len(self.seats))], self._babble, below, rng)


def _stretch(sound, length, rng):
    return np.take(sound, rng.integers(len(sound)) + np.arange(length), mode="wrap")


def _mix(speech, response, sound, below, rng):
    dry = close(speech)
    size = 1 << (len(dry) + len(response)).bit_length()
    wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(response, size))[: len(dry)]
    wet *= np.sqrt(speech_power(dry) / speech_power(wet))
    noise = _stretch(sound, len(wet), rng)
    mixed = wet + noise * np.sqrt(speech_power(wet) / np.square(noise).mean() / 10 ** (below / 10))
    return (mixed / max(1.0, np.abs(mixed).max())).astype(np.float32)
