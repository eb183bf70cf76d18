"""Real audio without a sound card: a private PulseAudio server, synthetic players, and the host as a process.

Use the fixtures by importing them: `from tests.audio_rig import players, pulse  # noqa: F401`.
"""

import contextlib
import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import pytest

from voicehive.messages import Say
from voicehive.speech import models, sounds
from voicehive.speech.tts.engines import Engines
from voicehive.speech.tts.voices import Voices

SINKS = ("room", "speaker", "ear", "mouth")
"""The microphone is `room.monitor`. A headset plays to `ear` and records `mouth.monitor`."""

# Devices for PortAudio to find by name.
_ALSA_DEVICES = """
pcm.kitchen_mic { type asym; capture.pcm { type pulse; device "room.monitor" } }
pcm.kitchen_speaker { type asym; playback.pcm { type pulse; device "speaker" } }
pcm.headset {
    type asym
    playback.pcm { type pulse; device "ear" }
    capture.pcm { type pulse; device "mouth.monitor" }
}
"""


class Pulse:
    """A PulseAudio server of null sinks. Stopping it is like unplugging every device."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="pulse-"))  # short, since it holds a socket
        (self.folder / "alsa.conf").write_text(_ALSA_DEVICES)
        self._server = None

    def environment(self, echo=False):
        """Variables that make these the default devices. With `echo`, the speaker feeds the microphone."""
        return {
            "PULSE_SERVER": f"unix:{self.folder}/socket",
            "PULSE_COOKIE": f"{self.folder}/cookie",
            "PULSE_SOURCE": "room.monitor",
            "PULSE_SINK": "room" if echo else "speaker",
            "ALSA_CONFIG_PATH": f"/usr/share/alsa/alsa.conf:{self.folder}/alsa.conf",
        }

    def start(self):
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm=yes"]
        command += ["--use-pid-file=no", "--resample-method=speex-float-3"]
        for sink in SINKS:
            # Without rewinds a sink buffers 50 ms, not two seconds, and its monitor runs in real time.
            command += ["-L", f"module-null-sink sink_name={sink} rate=48000 channels=1 norewinds=1"]
        command += ["-L", f"module-native-protocol-unix socket={self.folder}/socket auth-anonymous=1"]
        folders = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self.folder))
        self._server = subprocess.Popen(command, env=os.environ | folders, stderr=subprocess.DEVNULL)
        wait_until(lambda: self._run("pactl", "info", check=False).returncode == 0, "PulseAudio to start")

    def stop(self):
        if self._server is not None:
            self._server.kill()
            self._server.wait()
            self._server = None
            (self.folder / "socket").unlink(missing_ok=True)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def play(self, samples, sink="room", rate=sounds.RATE):
        """Returns when the sound has been played."""
        data = np.asarray(samples, np.float32).tobytes()
        self._run("pacat", "-d", sink, *_raw(rate), "--latency-msec=250", input=data)

    @contextlib.contextmanager
    def recording(self, sink, rate=16_000):
        """Yields a function that returns all that the sink has played so far."""
        command = ["parec", "-d", f"{sink}.monitor", *_raw(rate), "--latency-msec=20"]
        with tempfile.TemporaryFile() as file:
            recorder = subprocess.Popen(command, env=os.environ | self.environment(), stdout=file)

            def so_far():
                size = os.fstat(file.fileno()).st_size // 4 * 4
                return np.frombuffer(os.pread(file.fileno(), size, 0), np.float32)

            try:
                wait_until(lambda: len(so_far()), "the recording to start")
                yield so_far
            finally:
                recorder.kill()
                recorder.wait()

    def plug_in(self, sink):
        """Returns what `unplug` takes."""
        options = (f"sink_name={sink}", "rate=48000", "channels=1", "norewinds=1")
        return self._run("pactl", "load-module", "module-null-sink", *options).stdout.decode().strip()

    def unplug(self, module):
        self._run("pactl", "unload-module", module)

    def streams_playing(self):
        return len(self._run("pactl", "list", "short", "sink-inputs").stdout.splitlines())

    def _run(self, *command, check=True, input=None):
        environment = os.environ | self.environment()
        return subprocess.run(command, env=environment, input=input, capture_output=True, check=check)


def _raw(rate):
    return ["--raw", "--format=float32le", f"--rate={rate}", "--channels=1"]


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.02)
    return result


class Players:
    """Synthetic voices that are not the host's. Voice 1 is Piper's John, and 2 to 8 are shifted in pitch."""

    def __init__(self, names=models.DEFAULT_VOICES):
        self.voices = Voices(Engines([models.voice_path(name) for name in names]))

    def speech(self, text, voice=1, rate=sounds.RATE):
        # Private lines are not cached, so saying it again sounds a little different, as it does for people.
        line = Say(0, text, voice=voice, private=True)
        return sounds.resample(self.voices.speak(line, hurry=False).whole(), sounds.RATE, rate)

    def close(self):
        self.voices.close()


class Game:
    """`voicehive ARGUMENTS --json` as a process, whose events are kept in `events`."""

    def __init__(self, arguments, environment, under=()):
        command = [*under, sys.executable, "-c", "import sys, voicehive.cli.main as m; sys.exit(m.main())"]
        self.process = subprocess.Popen(
            [*command, *arguments, "--json"],
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.events = []
        self._arrived = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def next_listen(self, timeout=90):
        """The newest `listen` event, or None when the host has exited. Raises `queue.Empty`."""
        listen = None
        while listen is None or not self._arrived.empty():
            if (event := self._arrived.get(timeout=timeout)) is None:
                return None
            self.events.append(event)
            if event["event"] in ("listen", "heard"):
                listen = event if event["event"] == "listen" else None
        return listen

    def play(self, reply, speak, patience=12, most=80):
        """Answer each `listen` with `speak(reply(listen, events))`, until that is None or the host exits.

        A player who gets no reaction for `patience` seconds says it again.
        """
        listen = self.next_listen()
        for _ in range(most):
            if listen is None or (text := reply(listen, self.events)) is None:
                return
            self.events.append({"event": "player", "text": text})
            seen = len(self.events)
            speak(text)
            try:
                listen = self.next_listen(patience)
            except queue.Empty:
                if len(self.events) > seen:
                    listen = self.next_listen()
        raise AssertionError(f"no end after {most} replies:\n{self.transcript()}")

    def named(self, name):
        return [event for event in self.events if event["event"] == name]

    def transcript(self):
        return "\n".join(" ".join(map(str, event.values())) for event in self.events)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdout.close()

    def _read(self):
        try:
            for line in self.process.stdout:
                self._arrived.put(json.loads(line))
        finally:
            self._arrived.put(None)


@pytest.fixture
def pulse(monkeypatch):
    """A running `Pulse` whose sinks are the default devices of this process's children."""
    if not all(map(shutil.which, ("pulseaudio", "pactl", "pacat", "parec"))):
        pytest.skip("needs pulseaudio, pulseaudio-utils and libasound2-plugins")
    with Pulse() as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture(scope="module")
def players():
    with contextlib.closing(Players()) as synthetic:
        yield synthetic
