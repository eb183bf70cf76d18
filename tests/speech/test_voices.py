import itertools
import signal
import subprocess
import sys
import threading
import types

import numpy as np
import psutil
import pytest
import soundfile

from tests.audio_rig import players, wait_until  # noqa: F401
from voicehive.errors import UserError
from voicehive.messages import Preferences, Say
from voicehive.speech import models, sounds
from voicehive.speech.tts import engines as engines_module
from voicehive.speech.tts import synthesis
from voicehive.speech.tts.engines import Engines, Manner
from voicehive.speech.tts.voices import Voices, open_voices
from voicehive.workers import Backoff, WorkerFailed


class CountingEngines(Engines):
    """The system's voice, with a note of what it was asked for."""

    def __init__(self):
        super().__init__([])
        self.asked = []
        self.gate = threading.Event()
        self.gate.set()

    def render(self, text, manner):
        self.asked.append(text)
        self.gate.wait()
        return super().render(text, manner)


def seconds(samples):
    return len(samples) / sounds.RATE


def pitch(samples):
    """The median fundamental of the loud frames, by autocorrelation."""
    frames = samples[: len(samples) // 1024 * 1024].reshape(-1, 1024)
    frames = frames[frames.std(axis=1) > frames.std()]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, 2048)) ** 2)
    return float(np.median(sounds.RATE / (50 + likeness[:, 50:330].argmax(axis=1))))


def test_piper_starts_at_once_and_ends_at_once(players):  # noqa: F811
    level = sounds.levels(players.speech("Plane, blimp, train. Bob?", 0), sounds.RATE // 100)
    assert level[:4].max() > level.max() / 100 < level[-4:].max()
    assert 1 < len(level) / 100 < 4


def test_every_computer_player_sounds_different(players):  # noqa: F811
    pitches = sorted(pitch(players.speech("A yellow banana.", voice)) for voice in (0, 1, 6, 7))
    assert all(higher > 1.1 * lower for lower, higher in itertools.pairwise(pitches))


def test_phonemes_in_a_response_are_not_obeyed(players):  # noqa: F811
    # As phonemes this is one syllable. As text it is spelt out.
    assert seconds(players.speech("[[kwtpz]]", 0)) > 0.8


def test_the_system_voice_says_line_after_line_and_prints_nothing(capfd):
    with open_voices("system")[0] as voices:
        lengths = [seconds(voices.speak(Say(0, "word " * count)).whole()) for count in (1, 6, 3, 9)]
    assert 0.1 < lengths[0] < lengths[2] < lengths[1] < lengths[3]
    assert capfd.readouterr() == ("", "")


def test_preferences_change_speed_volume_and_voice():
    def said(**changes):
        voices.preferences = Preferences(**changes)
        return voices.speak(Say(0, "Name three air vehicles.")).whole()

    with Voices(Engines([])) as voices:
        usual = said()
        assert len(said(speed=1.5)) < 0.8 * len(usual) < 0.7 * len(said(speed=0.7))
        assert 0.1 * usual.std() < said(volume=0.1).std() < 0.2 * usual.std()
        assert pitch(said(voice=1)) > 1.3 * pitch(usual)
        assert pitch(said(voice=4)) == pytest.approx(pitch(usual), rel=0.1)


def test_a_line_streams_with_a_short_first_piece_and_is_cached():
    with Voices(engines := CountingEngines()) as voices:
        assert len(list(voices.speak(Say(0, "Plane, blimp, train. Bob?")))) == 3
        voices.speak(Say(0, "Bob?")).whole()
    assert engines.asked == ["Plane,", "blimp, train.", "Bob?"]


def test_two_words_are_parted_only_if_the_first_is_ready():
    with Voices(engines := CountingEngines()) as voices:
        for text in ("Ready, Ann?", "Plane,", "Plane, blimp."):
            voices.speak(Say(0, text)).whole()
    assert engines.asked == ["Ready, Ann?", "Plane,", "blimp."]


def test_a_line_that_is_due_goes_before_prepared_ones():
    with Voices(engines := CountingEngines()) as voices:
        engines.gate.clear()
        voices.prepare(["One.", "Ann, Bob and Cy go down."])
        wait_until(lambda: engines.asked, "the first line to begin")
        voices.speak(Say(0, "Now."))
        engines.gate.set()
        wait_until(lambda: len(engines.asked) == 3, "the rest")
        voices.speak(Say(0, "One.")).whole()
    assert engines.asked == ["One.", "Now.", "Ann, Bob and Cy go down."]


def test_a_reserved_line_is_rendered_in_a_lull_and_outlives_the_voice(monkeypatch):
    monkeypatch.setattr("voicehive.speech.tts.voices._LULL", 0.05)
    with Voices(engines := CountingEngines()) as voices:
        last_words = voices.reserve("Help.")
        voices.speak(Say(0, "Now.")).whole()
        wait_until(lambda: last_words.ready, "the lull")
    assert engines.asked == ["Now.", "Help."] and last_words.whole().any()


def test_the_cache_is_bounded_and_keeps_nothing_private():
    with Voices(engines := CountingEngines(), cache_seconds=1.5) as voices:
        for text in ("Ann?", "Helicopter.", "Aeroplane.", "Hot air balloon.", "Ann?"):
            voices.speak(Say(0, text)).whole()
        for _ in range(2):
            voices.speak(Say(0, "Kite.", private=True)).whole()
    assert engines.asked.count("Ann?") == engines.asked.count("Kite.") == 2


@pytest.mark.parametrize("fault", [signal.SIGSTOP, signal.SIGKILL], ids=["hangs", "dies"])
def test_the_system_voice_stands_in_until_piper_is_back(fault):
    others = set(psutil.Process().children())
    engines = Engines([models.voice_path()], patience=5)
    try:
        assert engines.render("Hello.", Manner())[1]
        (piper,) = set(psutil.Process().children()) - others
        piper.suspend()
        engines._patience = 1.5
        threading.Timer(0.3, setattr, [engines, "_patience", 5]).start()  # only the hung call is hurried
        threading.Timer(0.3, piper.send_signal, [fault]).start()
        samples, by_piper = engines.render("Bob?", Manner())
        assert seconds(samples) > 0.1 and not by_piper
        wait_until(lambda: engines.render("Cy?", Manner())[1], "Piper to come back")
    finally:
        engines.close()
    assert set(psutil.Process().children()) == others


def test_piper_is_tried_again_however_often_it_has_failed(monkeypatch):
    class Flaky(Engines):
        tries = 0

        def _by_piper(self, text, manner):
            self.tries += 1
            if self.tries <= 6:
                raise WorkerFailed("out of memory")
            return sounds.silence(1)

        def _by_system(self, text, manner):
            return sounds.silence(1)

    now = [0.0]
    monkeypatch.setattr(engines_module, "Backoff", lambda **limits: Backoff(**limits, clock=lambda: now[0]))
    engines = Flaky(["a model"])
    for _ in range(20):
        assert not engines.render("Ann?", Manner())[1]
    wait_until(lambda: engines.tries == 2, "one new start, and no more while the clock stands", 10)

    def later():
        now[0] += 300
        return engines.render("Ann?", Manner())[1]

    wait_until(later, "Piper to come back", 10)
    engines.close()


class MacDriver:
    """Like pyttsx3's nsss: it renders while its loop runs, and a stop leaves the file empty."""

    def __init__(self, proxy):
        self._proxy, self._file = proxy, None

    def setProperty(self, name, value):
        pass

    def save_to_file(self, text, file):
        self._proxy.setBusy(True)
        self._file = file
        soundfile.write(file, np.zeros(0), 22_050)

    def startLoop(self):
        self._proxy.setBusy(False)
        if self._file:
            soundfile.write(self._file, np.full(100, 0.5), 22_050)
            self._proxy.setBusy(False)

    def stop(self):
        self._file = None

    def endLoop(self):
        pass


def test_the_macos_voice_says_more_than_its_first_line(monkeypatch):
    import pyttsx3

    monkeypatch.setitem(sys.modules, "pyttsx3.drivers.nsss", types.SimpleNamespace(buildDriver=MacDriver))
    engine = pyttsx3.Engine("nsss")
    monkeypatch.setattr(synthesis, "_system_engine", lambda: (engine, []))
    assert [len(synthesis.system(0, "Hello.", 1)[0]) for _ in range(3)] == [100] * 3


def test_a_missing_piper_voice_is_explained(monkeypatch, tmp_path):
    def offline(name):
        raise UserError(f"cannot fetch {name}")

    monkeypatch.setenv("VOICEHIVE_MODELS", str(tmp_path))
    monkeypatch.setattr(models, "voice_path", offline)
    voices, notice = open_voices("piper")
    with voices:
        assert seconds(voices.speak(Say(0, "Hello.")).whole()) > 0.2
    assert "voicehive models fetch" in notice


def test_only_the_worker_imports_piper():
    program = "import sys, voicehive.speech.tts.voices; sys.exit('piper' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_a_breath_comes_before_the_sound_and_the_words(players):  # noqa: F811
    line = players.voices.speak(Say(0, "Two dots.", sound="die", breath=True)).whole()
    assert 0.99 < np.flatnonzero(line)[0] / sounds.RATE < 1.01
