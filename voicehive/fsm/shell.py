"""What both games share: asking, listening, and taking each utterance to its handler."""

from dataclasses import replace
from functools import partial

from voicehive import messages as m
from voicehive.fsm import repair
from voicehive.fsm.commands import COMMANDS
from voicehive.fsm.countdown import Countdown
from voicehive.fsm.game import Command
from voicehive.fsm.lobby import GameMakers, Lobby, Opening, wake_up_prompt
from voicehive.fsm.machine import PAUSE
from voicehive.fsm.phones import Phones
from voicehive.fsm.policy import Accept, Choose, Confirm, Cost, Ignore, Stakes, decide, was_nearly_a_reply
from voicehive.fsm.prompt import Prompt
from voicehive.fsm.stage import Stage
from voicehive.fsm.start import Start
from voicehive.fsm.unheard import Unheard
from voicehive.understanding.acts import ASIDE, ATTENTION, NO, YES, Act
from voicehive.understanding.context import Context
from voicehive.understanding.interpreting import interpret
from voicehive.understanding.lists import is_sure
from voicehive.understanding.templates import phrasebook
from voicehive.understanding.wake import strip_wake

_COMMON_COMMANDS = ("repeat", "undo", "help", "pause", "stop", "standings", "resume")
_STALLING = ("hold_on", "puzzled")
_UNHEEDED_BEFORE_PAUSE = 8
_SILENCES_BEFORE_PAUSE = 3
_MISSES_BEFORE_LAPSING = 3
_ATTENTION_SECONDS = 8.0
_HOLD_ON_SECONDS = 60.0


class Shell:
    def __init__(
        self, start: Start, makers: GameMakers, opening: Opening = "offer", *, appliance: bool = False
    ) -> None:
        self.stage: Stage = Stage(start)
        self.lobby: Lobby = Lobby(self.stage, makers, opening, appliance)
        self.phones = Phones(self.stage)
        self.last_lines: list[m.Say] = []
        self.come_back_with = "short"
        """Which of the open prompt's lines follows a command."""
        self._dialogue = self.stage.dialogue
        self._prompt: Prompt | None = None
        self._listening: int | None = None
        self._countdown: Countdown | None = None
        self._station_lost = False
        self._unheard = Unheard()
        self._worth_repeating = False
        self._saving = True

    def start(self, now: float) -> list[m.Effect]:
        self.stage.now = now
        self.lobby.open()
        self._carry_on()
        return self._effects()

    def handle(self, event: m.Event, now: float) -> list[m.Effect]:
        self.stage.now = now
        match event:
            case m.Heard() | m.Silence() if event.id != self._listening:
                pass
            case m.Heard() if not event.text.strip():
                self._listen()
            case m.Heard():
                self._unheard.note_reply(now)
                self._hear(event)
            case m.Silence():
                self._silence()
            case m.Trouble():
                self._trouble(event)
            case m.PadsOpen() | m.PadsSeated() | m.ListSent():
                self.phones.receive(event, self.lobby.game)
                if self._prompt is not None:
                    self._carry_on(answered=isinstance(event, m.PadsOpen))
            case _:
                if isinstance(event, m.Spoken):
                    self._unheard.note_end(event.id, now)
                if self.stage.deliver(event) and self._prompt is not None:
                    self._carry_on(answered=False)
        return self._effects()

    def _effects(self) -> list[m.Effect]:
        """Facts are saved before anything acknowledges them."""
        self.phones.update(self.lobby.game)
        effects = self.stage.take_effects()
        lines = [effect for effect in effects if isinstance(effect, m.Say) and not effect.private]
        self._unheard.note(lines)
        if self._worth_repeating and lines:
            self.last_lines = lines
        self._worth_repeating = False
        game = self.lobby.game
        facts = game.log.close_reply() if game else ()
        saves: list[m.Effect] = [effect for effect in effects if isinstance(effect, m.OpenGame)]
        if game and facts:
            saves.append(m.Record(game.kind, facts))
        return saves + [effect for effect in effects if not isinstance(effect, m.OpenGame)]

    # Asking

    @property
    def prompt(self) -> Prompt:
        assert self._prompt is not None
        return self._prompt

    def _carry_on(self, *, answered: bool = True) -> None:
        """Find the open prompt and ask it: in full if it is new, briefly on coming back to it."""
        dialogue = self._dialogue
        # The game takes its steps even behind a side question, so each saved reply leaves it at a prompt.
        prompt = dialogue.stack[0] if dialogue.on_hold else self.lobby.prompt()
        prompt = prompt and (dialogue.side_question or prompt)
        come_back_with, self.come_back_with = self.come_back_with, "short"
        if prompt is None:
            self._prompt = self._listening = None
            self._run_countdown()
            self.stage.do(m.Finish())
            return
        if not prompt.same_as(self._prompt):
            come_back_with = "ask"
        elif not answered:
            return
        self._worth_repeating = bool(come_back_with)
        self._prompt = prompt
        dialogue.settle()
        self.stage.say_if_written(f"{prompt.topic}.{come_back_with}", prompt.fields)
        self._run_countdown()
        self._listen(chime=True)
        if prompt.prepare and self.stage.start.spoken:
            self.stage.do(m.Prepare(prompt.prepare))

    def _run_countdown(self) -> None:
        wanted = self._prompt.countdown if self._prompt and not self._station_lost else None
        if self._countdown is not None and self._countdown is not wanted:
            self._countdown.halt()
        self._countdown = wanted
        if wanted is not None:
            wanted.run()

    def _listen(self, *, chime: bool = False) -> None:
        prompt, game = self._prompt, self.lobby.game
        if prompt is None or not prompt.listens:
            self._listening = None
            return
        expectation = game.with_hints(prompt.expectation) if game else prompt.expectation
        commands = phrasebook("shell", "commands").hints(*_COMMON_COMMANDS)
        expectation = replace(expectation, commands=(*expectation.commands, *commands))
        patience = None if expectation.wake else prompt.patience
        if patience and self._dialogue.holding_on:
            patience = max(patience, _HOLD_ON_SECONDS)
        if self._dialogue.state == "attentive":
            expectation, patience = replace(expectation, wake=False), _ATTENTION_SECONDS
        self._listening = self.stage.next_id()
        wanted = self.stage.preferences
        chime = chime and wanted.sounds and not expectation.wake
        ticking = wanted.sounds and wanted.ticking and self._countdown is not None and self._countdown.running
        self.stage.do(m.Listen(self._listening, expectation, patience, chime, ticking))

    # Hearing

    def _hear(self, heard: m.Heard) -> None:
        prompt, dialogue = self.prompt, self._dialogue
        dialogue.silences, self.stage.typed, self.stage.sure = 0, heard.typed, is_sure(heard)
        if was_nearly_a_reply(dialogue.doubted, prompt.replies):
            # A voice that is always hard to hear must still get through.
            heard = replace(heard, forced=False)
        attentive = dialogue.state == "attentive"
        addressed = attentive or strip_wake(heard.text)[0] or (heard.typed and not self.stage.start.scripted)
        overheard = prompt.expectation.wake and not addressed
        valid, refused = self._commands()
        stalling = () if prompt.on_silence or prompt.expectation.wake else _STALLING
        offered = (*prompt.replies, *valid, *stalling, *refused)
        typed_in = heard.typed and prompt.typed_commands
        if overheard and not typed_in:
            offered = tuple(prompt.wakeless)
        context = self._context(prompt, offered, attentive)
        context = replace(
            context, replies=(*prompt.replies, *stalling), out_of_place=refused.keys() - prompt.replies
        )
        hypotheses = interpret(heard, context) if offered else []
        costs = dict.fromkeys((*refused, *stalling, ATTENTION.name), Cost.HARMLESS)
        costs |= {name: command.cost for name, command in valid.items()} | dict.fromkeys(
            prompt.replies, Cost.MENDABLE
        )
        asked_for = () if prompt.expectation.wake else prompt.replies
        match decide(hypotheses, Stakes(costs, addressed, dialogue.doubted, asked_for)):
            case Accept(act) if act == ATTENTION:
                dialogue.wake()
                self.stage.say("shell.attentive")
                self._listen()
            case Accept(act) if act.name in stalling and act.name not in prompt.replies:
                self._give_time(act)
            case Accept(act) if act.name in refused and act.name not in prompt.replies:
                self.stage.say(refused[act.name].refusal)
                self._carry_on()
            case Accept(act):
                self._carry_out(prompt, act)
                self._carry_on()
            case decision if overheard and not (typed_in and isinstance(decision, Confirm)):
                self._listen()
            case _ if ASIDE.name in prompt.replies:
                self._carry_out(prompt, ASIDE)
                self._carry_on()
            # "Was that a no?" cannot itself be answered by a yes or no that is as hard to hear.
            case Confirm(act) | Choose(act) as decision if act not in (YES, NO) or (
                is_sure(heard) and not prompt.checks
            ):
                other = decision.other if isinstance(decision, Choose) else None
                question = self.lobby.game.doubt(act) if self.lobby.game else None
                carry_out = partial(self._carry_out, prompt)
                self.stage.ask(repair.check(self.stage, prompt, context, carry_out, act, other, question))
                self._carry_on()
                dialogue.doubted = hypotheses
            case decision:
                dialogue.doubted = hypotheses
                self._miss(heard, addressed, missed=decision != Ignore(missed=False))

    def _commands(self) -> tuple[dict[str, Command], dict[str, Command]]:
        """Those that are valid just now, and the rest."""
        game = self.lobby.game
        commands = {**(game.commands if game else {}), **COMMANDS}
        valid = {
            name: command
            for name, command in commands.items()
            if (game.is_valid(command) if game and name not in COMMANDS else command.is_valid("", self))
        }
        return valid, {name: command for name, command in commands.items() if name not in valid}

    def _context(self, prompt: Prompt, offered: tuple[str, ...], attentive: bool) -> Context:
        game = self.lobby.game
        context = Context(
            prompt.expectation,
            offered,
            game.kind if game else "hivemind",
            prompt.topic,
            prompt.scene,
            attentive,
            prompt.players,
            options=prompt.options,
            readout=prompt.readout,
            network=self.stage.start.network,
        )
        return game.in_context(context) if game else context

    def _carry_out(self, prompt: Prompt, act: Act) -> None:
        dialogue, game = self._dialogue, self.lobby.game
        if act.name in prompt.replies:
            dialogue.close(prompt)
            prompt.replies[act.name](act)
        elif act.name in COMMANDS:
            COMMANDS[act.name].obey(self, act)
        elif game and game.is_valid(game.commands[act.name]):
            before = list(dialogue.stack)
            game.obey(act)
            if game.log.changed:  # Whatever was being asked may no longer apply.
                dialogue.stack = [it for it in dialogue.stack if not any(it is old for old in before)]

    def _give_time(self, act: Act) -> None:
        dialogue = self._dialogue
        dialogue.miss()
        if act.name == "puzzled":
            repair.ask_once_more(self.stage, self.prompt, 0)
        elif not dialogue.holding_on or dialogue.kept_quiet:
            self.stage.say("shell.hold_on")
        dialogue.kept_quiet = act.name == "hold_on" and dialogue.holding_on and not dialogue.kept_quiet
        dialogue.holding_on |= act.name == "hold_on"
        self._listen()

    def _miss(self, heard: m.Heard, addressed: bool, *, missed: bool) -> None:
        """Talk gets no "sorry?", but nobody who may be waiting gets silence twice running."""
        prompt, dialogue = self.prompt, self._dialogue
        dialogue.miss()
        dialogue.unheeded += 1
        if prompt.on_silence and dialogue.unheeded >= _MISSES_BEFORE_LAPSING:
            self._silence()
            return
        if not addressed and not heard.typed and dialogue.unheeded >= _UNHEEDED_BEFORE_PAUSE:
            self._give_up("shell.too_noisy")
            return
        if prompt.expectation.wake and prompt.expectation.shape != "move" and not is_sure(heard):
            addressed = missed = False  # more likely "high five" than a command
        if addressed or dialogue.kept_quiet or (missed and not dialogue.repairs):
            if (addressed or missed) and not dialogue.repairs:
                self.stage.say("shell.missed")
            repair.ask_once_more(self.stage, prompt, dialogue.repairs)
            dialogue.repairs, dialogue.kept_quiet = dialogue.repairs + 1, False
        else:
            dialogue.kept_quiet = True
        self._listen()

    def _silence(self) -> None:
        prompt, dialogue = self.prompt, self._dialogue
        dialogue.miss()
        dialogue.holding_on = False
        if prompt.on_silence is not None or prompt.checks is not None:
            dialogue.close(prompt)
            if prompt.on_silence is not None:
                prompt.on_silence()
            self._carry_on()
        elif prompt.expectation.wake or self._station_lost:
            self._listen()
        elif dialogue.silences + 1 >= _SILENCES_BEFORE_PAUSE:
            self._give_up("shell.walked_away")
        else:
            repair.ask_once_more(self.stage, prompt, dialogue.silences)
            dialogue.silences += 1
            self._listen(chime=True)

    def _give_up(self, line: str) -> None:
        """Stop asking. Nothing is ever guessed from silence or noise."""
        self._dialogue.stack.clear()
        if self.lobby.appliance and not self.lobby.playing:
            self.lobby.leave()
        else:
            self.pause(line)
        self._carry_on()

    def _trouble(self, trouble: m.Trouble) -> None:
        match trouble.kind:
            case "station_lost":
                self._station_lost = True
                self._unheard.note_loss(self.stage.now)
                self._run_countdown()
                self.stage.say("trouble.station_lost")
            case "station_back":
                self._station_lost = False
                self.stage.say("trouble.station_back")
                for line in self._unheard.take(self._prompt.topic if self._prompt else ""):
                    self.stage.speak(line.text, sound=line.sound, voice=line.voice, key=line.key)
                if self._prompt is not None:
                    self.come_back_with = "ask"
                    self._carry_on()
            case "notice":
                self.stage.speak(trouble.detail, key="trouble.notice")
            case "recogniser_failed":
                self.stage.say("trouble.recogniser_failed")
                self._listen()
            case "not_saving" | "saving_again":
                self._saving = trouble.kind == "saving_again"
                self.stage.say(f"trouble.{trouble.kind}", detail=trouble.detail)

    # Pausing and stopping

    def pause(self, line: str) -> None:
        self._dialogue.stack = [wake_up_prompt(self.stage, PAUSE, "resume", self.unpause)]
        self.stage.say(line)

    def unpause(self) -> None:
        self._dialogue.stack.clear()
        self.stage.say("shell.resumed")

    def stop(self) -> None:
        self._dialogue.stack.clear()
        if self._saving:
            self.lobby.leave()
        else:
            self.stage.say("lobby.goodbye")
            self.lobby.rest()
