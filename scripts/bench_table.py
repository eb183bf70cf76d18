"""What a table notices: the delay before the host answers, whole turns, memory and idle load.

    python -m scripts.bench_table live                 # delay, memory and idle load, over null sinks
    python -m scripts.bench_table turns --players 6    # whole turns in the simulated kitchen

Every player is a synthetic voice. `live` needs PulseAudio and an otherwise idle machine.
"""

import argparse
import contextlib
import itertools
import os
import random
import statistics
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import psutil

from scripts.hearing_room import Kitchen
from tests.audio_rig import Game, Players, Pulse
from voicehive.deck import built_in
from voicehive.demo.players import SyntheticPlayers, popular_answers
from voicehive.demo.simulation import Simulation
from voicehive.fsm.hivemind.conversation import HiveMind, Options
from voicehive.fsm.shell import Shell
from voicehive.fsm.start import Start
from voicehive.rules.hivemind.pawns import called_by_die
from voicehive.speech import models, sounds
from voicehive.speech.asr.recogniser import WHISPER_SIZES, load_recogniser
from voicehive.speech.tts.engines import Engines
from voicehive.speech.tts.voices import Voices

NAMES = ("Tom", "Lucy", "Sam", "Grace", "Oliver", "Mia", "Ben", "Ruth", "David", "Zoe", "Henry", "Kate")
RATE = 16_000


def family(process):
    return [process, *process.children(recursive=True)]


def cpu_seconds(processes):
    """From Linux's clock for each process, which is finer than the ticks that psutil counts."""
    total = 0.0
    for member in processes:
        with contextlib.suppress(OSError):
            total += time.clock_gettime(((~member.pid) << 3) | 2)
    return total


class QuickHost:
    """The host's lines by the system's voice, which costs almost nothing to render."""

    def __init__(self, players, host):
        self._players, self._host, self.gain = players, host, host.gain

    def speak(self, line, hurry):
        return (self._players if line.voice else self._host).speak(line, hurry)


def play_turns(args, seed, voices, recogniser):
    """Each turn, with the seconds that the host spent talking and waiting."""
    rng, noise = random.Random(seed), np.random.default_rng(seed)
    kitchen, names = Kitchen(args.hearing, "held-out"), NAMES[: args.players]
    deck = tuple(question for question in built_in() if question.count == 3 and len(question.likely) >= 12)

    def write(_name, question):
        answers = popular_answers(question, rng)
        if rng.random() < 3 * args.unlisted:
            known = {wording for answer in question.likely for wording in answer}
            answers[-1] = rng.choice([it for other in deck for it in other.likely if known.isdisjoint(it)])
        rng.shuffle(answers)
        return answers

    def room(samples, seat):
        return kitchen.table(samples, noise, seat=seat)[RATE // 2 : RATE // 2 + len(samples)]

    players = SyntheticPlayers(names, write, deck)
    options = Options(names, "readout", 8, deck=deck, seed=seed)
    shell = Shell(Start(spoken=True), {HiveMind.kind: lambda stage: HiveMind(stage, options)}, "new")
    seconds = [0.0] * (args.turns + 2)
    processes = family(psutil.Process())
    game = Simulation(shell, players, voices, recogniser, room, lambda: cpu_seconds(processes))
    # A turn runs from its question to the next one, so it includes the next roll and card.
    for moment in game.play():
        if len(players.turns) > args.turns:
            break
        seconds[len(players.turns)] += moment.seconds * (moment.kind != "player")
        if args.verbose and (moment.text or moment.kind == "waiting"):
            heard = f"  heard after {moment.seconds:.2f} s"
            print(f"{heard if moment.kind == 'waiting' else moment.who}: {moment.text}", flush=True)
    return list(zip(players.turns[: args.turns], seconds[1:], strict=False))


def moved_rightly(turn):
    def pawns(totals):
        return [set(movers) for movers in called_by_die(totals, turn.declared["die"])]

    # A turn in which a mishearing ended the game has no result.
    return turn.declared is not None and pawns(turn.declared["scores"]) == pawns(turn.totals)


def turns(args):
    results = []
    with contextlib.closing(Players(args.voices)) as speakers, Voices(Engines([])) as system:
        speakers.speech("Hello.")
        voices = QuickHost(speakers.voices, system) if args.quick_host else speakers.voices
        recogniser = load_recogniser(whisper_size=args.whisper_size, threads=1)
        for seed in args.seeds:
            game = play_turns(args, seed, voices, recogniser)
            print(
                f"seed {seed}, right and repairs:",
                [(moved_rightly(it), it.repairs) for it, _ in game],
                flush=True,
            )
            results += game
    played, seconds = zip(*results, strict=True)
    right = [moved_rightly(turn) for turn in played]
    exact = [turn.declared is not None and turn.declared["scores"] == turn.totals for turn in played]
    print(f"{len(played)} turns of {args.players} synthetic players in the simulated kitchen")
    print(f"right pawns moved: {sum(right)} ({np.mean(right):.0%}); every total right: {np.mean(exact):.0%}")
    print(f"repairs a turn: {statistics.mean(turn.repairs for turn in played):.2f}")
    print(f"rulings a turn: {statistics.mean(turn.rulings for turn in played):.2f}")
    print(f"host talking and waiting: mean {statistics.mean(seconds):.0f} s, longest {max(seconds):.0f} s")


def live(args):
    """Both ends of each delay are read from one recording, so no clock is compared with another."""
    rng, delays, peak, idle = random.Random(args.seed), [], [0], []
    names = NAMES[: args.players]
    table = SyntheticPlayers(names, lambda _, question: popular_answers(question, rng))
    options = ["--players", ",".join(names), "--mode", args.mode, "--levels", "8", "--seed", str(args.seed)]
    with contextlib.ExitStack() as stack:
        pulse = stack.enter_context(Pulse())
        speakers = stack.enter_context(contextlib.closing(Players()))
        home = stack.enter_context(tempfile.TemporaryDirectory())
        # `delay` finds a reply by the silence around it.
        (Path(home) / "settings.toml").write_text("ticking = false\n")
        environment = pulse.environment(echo=True) | {"VOICEHIVE_HOME": home}
        room = stack.enter_context(pulse.recording("room"))
        game = stack.enter_context(Game(["play", "--new", *options], environment))
        host, done = psutil.Process(game.process.pid), threading.Event()
        stack.callback(done.set)
        threading.Thread(target=watch_memory, args=(host, peak, done), daemon=True).start()
        observed, deadline, replies = 0, time.monotonic() + args.seconds, []

        def reply(listen, events):
            nonlocal observed
            for event in events[observed:]:
                table.observe(event)
            observed = len(events)
            if listen["expect"] == "writing" and not idle:
                time.sleep(3)  # while it prepares the next lines
                before = cpu_seconds(family(host))
                time.sleep(10)
                idle.append((cpu_seconds(family(host)) - before) / 10)
            return table.reply(listen)[1] if time.monotonic() < deadline else None

        def speak(text):
            speech = 0.5 * speakers.speech(text)
            replies.append((text, len(room()), sounds.resample(speech, sounds.RATE, RATE)))
            pulse.play(speech)

        game.play(reply, speak, most=10_000)
        recording = room()
    for text, start, speech in replies:
        delays.append(delay(recording[start : start + len(speech) + 12 * RATE], speech))
        if args.verbose:
            print(f"{delays[-1]:.2f} {text}")
    print(f"{len(delays)} replies in {args.mode} mode, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    median, worst = np.percentile(delays, [50, 95], method="nearest")
    print(f"end of speech to first sound: median {median:.2f} s, 95th percentile {worst:.2f} s")
    print(f"most memory resident, all processes added: {sum(peak) / 1e6:.0f} MB")
    if args.verbose:
        print("of which:", *(f"{size / 1e6:.0f}" for size in peak))
    for share in idle:
        print(f"while the table writes: {share:.1%} of a core")


def delay(recording, speech):
    """Seconds from the end of `speech` to the next sound. Null sinks are exactly silent in between."""
    loud = np.flatnonzero(np.abs(recording) > 0.003)
    end = loud[0] + np.ptp(np.flatnonzero(np.abs(speech) > 0.003))
    gaps = np.flatnonzero((np.diff(loud) > RATE // 5) & (loud[1:] > end))
    return (loud[gaps[0] + 1] - loud[gaps[0]]) / RATE if len(gaps) else float("inf")


def watch_memory(host, peak, done):
    members = []
    for tick in itertools.count():
        if done.wait(0.03):
            return
        with contextlib.suppress(psutil.Error):
            members = members if tick % 30 else family(host)  # finding them is slow
            peak[:] = max(peak, [member.memory_info().rss for member in members], key=sum)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=("live", "turns"))
    parser.add_argument("--players", type=int, default=6, choices=range(1, len(NAMES) + 1))
    parser.add_argument("--turns", type=int, default=20, help="for each seed")
    parser.add_argument("--unlisted", type=float, default=0.1, help="the share of responses on no list")
    parser.add_argument("--whisper-size", choices=WHISPER_SIZES, default="base", help="for turns")
    parser.add_argument("--mode", choices=("readout", "scores"), default="readout", help="for live")
    parser.add_argument("--seconds", type=float, default=160, help="how long live plays")
    parser.add_argument("--seed", type=int, default=1, help="for live")
    parser.add_argument(
        "--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5], help="a game of turns for each"
    )
    parser.add_argument(
        "--quick-host", action="store_true", help="for turns: the host has the system's voice"
    )
    parser.add_argument(
        "--voices", nargs="+", choices=models.VOICES, default=models.DEFAULT_VOICES, help="for turns"
    )
    parser.add_argument("--hearing", type=Path, default=Path(__file__).parents[2] / "shared" / "hearing")
    parser.add_argument("--verbose", action="store_true", help="print the transcript, or each delay")
    args = parser.parse_args()
    {"live": live, "turns": turns}[args.part](args)


if __name__ == "__main__":
    main()
