"""The models that understand sentences and judge by meaning. A game or a ruling goes on without them."""

import contextlib
import sys

from voicehive.errors import UserError
from voicehive.judge import Meaning
from voicehive.speech import models
from voicehive.speech.memory import return_memory
from voicehive.understanding.network import SMALL, Network


def sentence_models(*, fetch: bool, understanding: bool = True) -> tuple[Network, Meaning | None]:
    """What is missing is said once, on standard error."""
    folders = {}
    for name in (wanted := (models.SENTENCES, models.ENTAILMENT)):
        with contextlib.suppress(UserError):
            if fetch or models.is_installed(name):
                folders[name] = models.ensure(name)
    published = folders[models.SENTENCES] / "model.safetensors" if models.SENTENCES in folders else None
    if published and models.ENTAILMENT in folders:
        network, meaning = Network(published), Meaning(published, folders[models.ENTAILMENT])
        # Loading would stall the audio threads, and on Windows a thread's import stalls while a pipe is read.
        if fetch or sys.platform == "win32":
            with contextlib.suppress(Exception):  # its first use fails in the same way, and says so aloud
                meaning.load()
                network.load()
            return_memory()
        return network, meaning
    less = "the host understands less, and " if understanding and not published else ""
    print(
        f"A sentence model is not installed, so {less}answers are judged by the rules alone. "
        f"To add it, run: voicehive models fetch {' '.join(it for it in wanted if it not in folders)}",
        file=sys.stderr,
    )
    return Network(published) if published else SMALL, None
