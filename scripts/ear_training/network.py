"""Whisper in PyTorch, read from the installed model, with changes of low rank that can be learnt.

Clips of different lengths are packed end to end, so no work goes on padding.
"""

import io

import torch
from torch.nn import functional

from voicehive.speech.asr.whisper.adaptation import weights_in

_HEAD = 64
_RANKS = {"encoder": 32, "decoder": 8}


class Whisper:
    def __init__(self, folder):
        found = weights_in(io.BytesIO((folder / "model.bin").read_bytes()))
        self._fixed, self.changes = {}, {}
        for name, array in found.items():
            side, tensor = name.split("/")[0], torch.tensor(array)
            if f"{name}_scale" in found:
                rows = tensor.flatten(1) / torch.tensor(found[f"{name}_scale"])[:, None]
                self._fixed[name] = rows.bfloat16()
                if "embeddings" not in name:
                    rank, width = _RANKS[side], rows.shape[1]
                    self.changes[f"{name}/up"] = torch.zeros(len(rows), rank)
                    self.changes[f"{name}/down"] = torch.randn(rank, width) / width**0.5
            elif name.endswith(("bias", "beta", "gamma", "encodings")):
                self._fixed[name] = tensor
                if side == "encoder" and not name.endswith("encodings"):
                    self.changes[name] = torch.zeros_like(tensor)
        self._layers = range(
            sum(it.startswith("encoder") and it.endswith("ffn/linear_0/bias") for it in found)
        )
        self._now = {}

    def encode(self, spectra, changed, silence=None, keep=None):
        """The frames of all clips after each layer, the last normed.

        `silence` gives each layer more keys and values to attend to, and `keep` gathers them.
        """
        self._now = self.changes if changed else {}
        x = self._convolve("encoder/conv1", spectra, 1).split([len(it) for it in spectra])
        x, lengths = self._convolve("encoder/conv2", x, 2), [len(it) // 2 for it in spectra]
        x, layers = x + self._places("encoder", lengths), []
        for at in self._layers:
            name = f"encoder/layer_{at}"
            q, kv = self._own(f"{name}/self_attention", x, lengths)
            if keep is not None:
                keep.append(kv[0])
            if silence:
                kv = [torch.cat([it, silence[at]]) for it in kv]
            x = x + self._linear(f"{name}/self_attention/linear_1", _attend(q, kv))
            layers.append(x := x + self._feed_forward(f"{name}/ffn", x))
        return [*layers[:-1], self._norm("encoder", x)]

    def decode(self, sounds, texts, scored):
        """Logits after the last `scored` tokens of each text."""
        self._now, lengths = self.changes, [len(it) for it in texts]
        embeddings = self._fixed["decoder/embeddings/weight"]
        x = embeddings[torch.tensor([it for text in texts for it in text])] + self._places("decoder", lengths)
        sound, frames = torch.cat(sounds).bfloat16(), [len(it) for it in sounds]
        for at in self._layers:
            name = f"decoder/layer_{at}"
            attended = _attend(*self._own(f"{name}/self_attention", x, lengths), causal=True)
            x = x + self._linear(f"{name}/self_attention/linear_1", attended)
            q = self._linear(f"{name}/attention/linear_0", self._norm(f"{name}/attention", x)).split(lengths)
            kv = self._linear(f"{name}/attention/linear_1", sound).split(frames)
            x = x + self._linear(f"{name}/attention/linear_2", _attend(q, kv))
            x = x + self._feed_forward(f"{name}/ffn", x)
        x = torch.cat([it[-count:] for it, count in zip(x.split(lengths), scored, strict=True)])
        return functional.linear(self._norm("decoder", x).bfloat16(), embeddings).float()

    def _places(self, side, lengths):
        return torch.cat([self._fixed[f"{side}/position_encodings/encodings"][:it] for it in lengths])

    def _convolve(self, name, clips, stride):
        threes = [functional.pad(it, (0, 0, 1, 1)).unfold(0, 3, stride).flatten(1) for it in clips]
        return functional.gelu(self._linear(name, torch.cat(threes)))

    def _own(self, name, x, lengths):
        both = self._linear(f"{name}/linear_0", self._norm(name, x))
        return [it.split(lengths) for it in both.split([x.shape[1], 2 * x.shape[1]], 1)]

    def _feed_forward(self, name, x):
        wide = functional.gelu(self._linear(f"{name}/linear_0", self._norm(name, x)))
        return self._linear(f"{name}/linear_1", wide)

    def _vector(self, name):
        return self._fixed[name] + self._now[name] if name in self._now else self._fixed[name]

    def _norm(self, name, x):
        gamma, beta = (self._vector(f"{name}/layer_norm/{it}") for it in ("gamma", "beta"))
        return functional.layer_norm(x, gamma.shape, gamma, beta)

    def _linear(self, name, x):
        x, weight = x.bfloat16(), f"{name}/weight"
        y = functional.linear(x, self._fixed[weight], self._vector(f"{name}/bias").bfloat16())
        if not self._now:
            return y
        up, down = (self._now[f"{weight}/{it}"].bfloat16() for it in ("up", "down"))
        return y.addmm_(x @ down.T, up.T)


def _attend(queries, keys_and_values, causal=False):
    def heads(x):
        return x.float().unflatten(1, (-1, _HEAD)).transpose(0, 1)[None]

    results = [
        functional.scaled_dot_product_attention(heads(q), *map(heads, kv.chunk(2, 1)), is_causal=causal)
        for q, kv in zip(queries, keys_and_values, strict=True)
    ]
    return torch.cat([it[0].transpose(0, 1).flatten(1) for it in results])
