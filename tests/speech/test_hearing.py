"""The real detector and recogniser, on a synthetic voice and on the reference recordings."""

import functools
import json

import numpy as np
import pytest
import soundfile

from scripts.hearing_cases import real_cases
from scripts.hearing_room import RATE, Kitchen, close, silence
from voicehive.cli.hear import hear
from voicehive.cli.main import main
from voicehive.lexicon.tokens import normalise
from voicehive.messages import Expectation
from voicehive.speech import models, sounds
from voicehive.speech.asr import pace
from voicehive.speech.asr.recogniser import load_recogniser
from voicehive.speech.asr.whisper import model
from voicehive.speech.tts import synthesis
from voicehive.speech.turn_taking.detection import SpeechDetector
from voicehive.speech.turn_taking.listener import Listener
from voicehive.understanding.listening import PromptHints
from voicehive.understanding.wake import strip_wake

SCORE = Expectation("score", "score", high=36)
WRITING = Expectation("writing", phrases=("we're done",), commands=("repeat", "stop"), wake=True)
FLYING = ("plane", "helicopter", "flight", "jet", "balloon", "rocket", "glider")


def answers(*likely, count=3):
    return Expectation(
        "answers", "answers", question="Name three things that fly.", count=count, likely=likely
    )


@functools.cache
def say(text):
    """Without Piper's randomness, so that each run hears the same sound."""
    from piper import SynthesisConfig

    voice = synthesis._piper_voice(models.voice_path(), 1)
    chunks = voice.synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0))
    samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
    return 0.4 * sounds.resample(sounds.tidy(samples), voice.config.sample_rate, RATE)


@pytest.fixture(scope="module")
def ears():
    return load_recogniser(threads=1)


def listen(ears, samples, expectation):
    """Feed it as a microphone does. Gives what was heard, and how much audio that took."""
    listener = Listener(ears, PromptHints(expectation))
    for start in range(0, len(samples), RATE // 20):
        if heard := listener.feed(samples[start : start + RATE // 20]):
            return heard, listener.elapsed
    return None, listener.elapsed


@pytest.mark.parametrize(
    ("text", "expectation", "value"),
    [
        ("Seven.", SCORE, 7),
        ("I got twenty-eight.", SCORE, 28),
        ("Eighteen.", SCORE, 18),
        ("Bob had nine.", SCORE, None),
        ("Yes, they match.", Expectation("ruling", "yes_no"), True),
        ("Plane, rocket, and glider.", answers(*FLYING), ["plane", "rocket", "glider"]),
        ("Plane, kite, and butterfly.", answers(*FLYING), ["plane", "kite", "butterfly"]),
        ("Banana, and apple.", answers("banana", "orange", "apple", count=2), ["banana", "apple"]),
        ("No, they don't.", Expectation("ruling", "yes_no"), False),
        ("Helicopter and rocket.", answers(*FLYING), ["helicopter", "rocket"]),
        (
            "Paper plane, rocket, and toilet paper.",
            answers(*FLYING),
            ["paper plane", "rocket", "toilet paper"],
        ),
    ],
)
def test_replies(ears, text, expectation, value):
    assert hear(ears, close(say(text)), expectation)["value"] == value


def test_a_correction_is_heard_with_the_hints(ears):
    heard, _ = listen(
        ears, np.concatenate([say("No, I said zeppelin."), silence(3)]), answers("zeppelin", "jet")
    )
    assert normalise(heard.text) == "no i said zeppelin"


def test_a_microphone_that_is_turned_low(ears):
    hiss = np.random.default_rng(0).normal(0, 2e-5, len(close(say("Seven.")))).astype(np.float32)
    assert hear(ears, close(say("Seven.")) / 100 + hiss, SCORE)["value"] == 7


def test_a_short_list_is_waited_for_and_a_whole_one_is_not(ears):
    speech = np.concatenate([say("Helicopter, rocket,"), silence(1.5), say("and glider.")])
    heard, elapsed = listen(ears, np.concatenate([speech, silence(3)]), answers(*FLYING))
    assert [word for word in normalise(heard.text).split() if word != "and"] == [
        "helicopter",
        "rocket",
        "glider",
    ]
    assert elapsed - len(speech) / RATE < 0.8


def test_a_first_run_times_the_machine_and_a_slow_one_gets_tiny(tmp_path, monkeypatch):
    if not models.is_installed("whisper-tiny"):
        pytest.skip("needs whisper-tiny: run voicehive models fetch")
    monkeypatch.setenv("VOICEHIVE_HOME", str(tmp_path))
    monkeypatch.setattr(pace, "_SLOWEST", 0)
    loaded, ensure = [], models.ensure
    monkeypatch.setattr(models, "ensure", lambda name: loaded.append(name) or ensure(name))
    for _ in range(2):
        load_recogniser("whisper", "auto", 1)
    assert loaded == ["whisper-base", "whisper-tiny", "whisper-tiny"]


def test_while_the_table_writes_only_the_wake_word_counts(ears):
    talk = [say(line) for line in ("I've done mine.", "Pass the biscuits, please.", "Hive, we're done.")]
    heard, _ = listen(ears, np.concatenate([part for it in talk for part in (it, silence(1.5))]), WRITING)
    woken, command = strip_wake(heard.text)
    assert (woken, normalise(command)) == (True, "were done")


def test_a_number_that_is_said_twice_is_kept_twice(ears):
    digits = answers("two", "four", "six", "seven", "nine")
    assert hear(ears, close(say("Six, two, two.")), digits)["value"] == ["six", "two", "two"]


def test_a_long_reply_is_heard_to_its_end(ears):
    things = ["helicopter", "butterfly", "rocket", "balloon", "parachute", "dragon", "seagull", "glider"]
    speech = np.concatenate([part for it in things for part in (say(f"{it.title()}."), silence(0.9))])
    assert hear(ears, close(speech), answers(*FLYING, count=8))["value"] == things


def test_whisper_hears_without_its_adaptation_as_small_has_to(monkeypatch, tmp_path):
    monkeypatch.setattr(model, "adaptation_file", tmp_path.joinpath)
    heard = hear(load_recogniser(threads=1), close(say("Plane, rocket, and glider.")), answers(*FLYING))
    assert heard["value"] == ["plane", "rocket", "glider"]


def test_features_equal_those_of_faster_whisper():
    from faster_whisper.feature_extractor import FeatureExtractor

    samples = np.pad(say("Seven."), RATE // 4)  # ours fades in and out
    theirs = FeatureExtractor()(np.pad(samples, (0, 3 * RATE - len(samples))))[:, :300]
    assert np.abs(model.log_mel(samples, 3) - theirs).max() < 1e-3


@pytest.mark.parametrize(
    ("group", "least"),
    [
        ("score", 0.8),
        ("yes_no", 0.9),
        ("noise", 0.95),
        ("babble", 0.95),
        ("television", 0.85),
        ("chatter", 1),
    ],
)
def test_real_voices_and_noise_at_the_table(ears, shared, group, least):
    """A sample that guards against a collapse. scripts/bench_hearing.py measures the targets."""
    kitchen = Kitchen(shared / "hearing")
    cases = [case for case in real_cases(shared / "hearing") if case.group == group]
    right = []
    for case in cases[:: len(cases) // (6 if group == "chatter" else 20)]:
        rng = case.rng()
        samples = 4 * kitchen.noise(3 * RATE, rng) if case.speech is None else kitchen.table(case.speech, rng)
        right.append(hear(ears, samples, case.expectation)["value"] == case.truth)
    assert np.mean(right) >= least


def test_the_hear_command_reads_any_rate_and_keeps_the_order(tmp_path, capsys):
    stereo = np.stack([sounds.resample(close(say("Twelve.")), RATE, 44_100)] * 2, axis=1)
    files = {
        "twelve.flac": (stereo, 44_100),
        "quiet.wav": (silence(1), 8000),
        "empty.wav": (silence(0), RATE),
    }
    for name, (samples, rate) in files.items():
        soundfile.write(tmp_path / name, samples, rate)
    paths = [str(tmp_path / name) for name in files]
    assert main(["hear", "--expect", "score", "--min", "0", "--max", "18", *paths]) == 0
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [row["file"] for row in rows] == paths
    assert [(row["value"], row["sure"]) for row in rows] == [(12, True), (None, False), (None, False)]
    assert all(row.keys() == {"file", "text", "value", "sure", "seconds"} for row in rows)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"", "not a WAV or FLAC"), (b"hello", "not a WAV or FLAC")],
)
def test_the_hear_command_names_a_bad_file(tmp_path, capsys, content, cause):
    if content is not None:
        (tmp_path / "bad.wav").write_bytes(content)
    assert main(["hear", "--expect", "yes_no", str(tmp_path / "bad.wav")]) == 1
    error = capsys.readouterr().err
    assert "bad.wav" in error and cause in error


@pytest.mark.parametrize("lull", [30, 61])
@pytest.mark.parametrize("word", ["Hive.", "Eight."])
def test_a_short_word_is_noticed_after_a_long_lull(word, lull):
    air = np.concatenate([silence(lull), say(word), silence(0.5)])
    assert max(chance for _, chance in SpeechDetector().feed(air)) > 0.7


def test_speech_is_found_alike_however_the_microphone_parts_the_sound():
    air = np.concatenate([silence(9), say("Hive."), silence(0.5)])
    air += np.random.default_rng(0).normal(0, 1e-3, len(air)).astype(np.float32)
    detector = SpeechDetector()
    in_blocks = [chance for block in np.array_split(air, 77) for _, chance in detector.feed(block)]
    assert in_blocks == pytest.approx([chance for _, chance in SpeechDetector().feed(air)], abs=1e-3)
