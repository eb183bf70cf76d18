"""Every model that can be fetched, pinned to a revision and a checksum. models/README.md has the licences."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Source:
    """One published file: `path` in the Hugging Face `repository`, or a whole URL if there is none."""

    path: str
    size: int
    sha256: str
    repository: str = ""
    revision: str = ""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


@dataclass(frozen=True)
class Model:
    name: str
    kind: Literal["whisper", "voice", "vosk", "sentences", "entailment"]
    about: str
    licence: str
    sources: tuple[Source, ...]

    @property
    def megabytes(self) -> int:
        """The size of the download."""
        return round(sum(source.size for source in self.sources) / 1e6)

    @property
    def needs(self) -> tuple[str, ...]:
        """The files without which an installed model cannot load."""
        if self.kind == "whisper":
            return ("model.bin", "config.json", "vocabulary.json", "tokenizer.json")
        if self.kind == "vosk":
            return ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf")
        if self.kind == "entailment":
            return ("model.onnx", "pieces.db")
        return tuple(source.name for source in self.sources)


Pin = tuple[int, str]
"""A file's size and SHA-256."""

_TOKENIZER = (2480466, "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566")


def _whisper(size: str, about: str, revision: str, weights: Pin, generation: Pin) -> Model:
    files = {"model.safetensors": weights, "generation_config.json": generation, "tokenizer.json": _TOKENIZER}
    sources = tuple(Source(name, *pin, f"openai/whisper-{size}", revision) for name, pin in files.items())
    return Model(f"whisper-{size}", "whisper", about, "Apache-2.0", sources)


def _voice(name: str, about: str, weights: Pin, settings: Pin) -> Model:
    path = f"en/{name.replace('-', '/')}/{name}.onnx"
    where = ("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")
    sources = (Source(path, *weights, *where), Source(path + ".json", *settings, *where))
    return Model(name, "voice", about, "public-domain recordings", sources)


_MODELS = (
    _whisper(
        "base",
        "the default ears",
        "e37978b90ca9030d5170a5c07aadb050351a65bb",
        (290403936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
        (3807, "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4"),
    ),
    _whisper(
        "tiny",
        "quicker ears that mishear more",
        "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
        (151061672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"),
        (3747, "a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512"),
    ),
    _whisper(
        "small",
        "larger ears, not adapted to a table",
        "973afd24965f72e36ca33b3055d56a652f456b4d",
        (966995080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
        (3868, "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53"),
    ),
    _voice(
        "en_US-ljspeech-medium",
        "an American woman's voice",
        (63531379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
        (4972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
    ),
    _voice(
        "en_US-john-medium",
        "an American man's voice",
        (63531379, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"),
        (4965, "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
    ),
    _voice(
        "en_US-kristin-medium",
        "another American woman's voice",
        (63531379, "5849957f929cbf720c258f8458692d6103fff2f0e3d3b19c8259474bb06a18d4"),
        (4968, "5681426d4aead22195de70531eeeeddb46493cfaffc5764b2ea3db73428b651c"),
    ),
    _voice(
        "en_GB-cori-high",
        "a British woman's voice, for a fast machine",
        (114219352, "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903"),
        (4963, "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"),
    ),
    Model(
        "vosk-model-small-en-us-0.15",
        "vosk",
        "light ears, for --ears vosk",
        "Apache-2.0",
        (
            Source(
                "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
                41205931,
                "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
            ),
        ),
    ),
    Model(
        "all-MiniLM-L6-v2",
        "sentences",
        "understands sentences",
        "Apache-2.0",
        (
            Source(
                "model.safetensors",
                90868376,
                "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
                "sentence-transformers/all-MiniLM-L6-v2",
                "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
            ),
        ),
    ),
    Model(
        "nli-deberta-v3-xsmall",
        "entailment",
        "judges answers by their meaning",
        "Apache-2.0",
        tuple(
            Source(*file, "cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24")
            for file in (
                (
                    "model.safetensors",
                    283353172,
                    "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
                ),
                (
                    "tokenizer.json",
                    8656624,
                    "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
                ),
            )
        ),
    ),
)

CATALOGUE = {model.name: model for model in _MODELS}
