"""Whisper in PyTorch, as `whisper_graphs.py` builds it, with a low-rank change to its encoder (LoRA)."""

import math

import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn import functional

from voicegm.hearing.engines.whisper_graphs import HEAD_WIDTH
from voicegm.hearing.engines.whisper_network import SILENT_ROWS, THINNING

RANK = 8
ADAPTED = ("encoder.conv", "encoder.layers", "encoder_attn.k_proj", "encoder_attn.v_proj")


def _heads(rows):
    return rows.unflatten(-1, (-1, HEAD_WIDTH)).transpose(-2, -3)


class Network:
    def __init__(self, safetensors, silence):
        self._weights = {name[len("model.") :]: each.float() for name, each in load_file(safetensors).items()}
        self._silence = {name: torch.from_numpy(each) for name, each in np.load(silence).items()}
        self._layers = sum(name.startswith("fresh_k") for name in self._silence)
        self.factors = {}
        for name, weight in self._weights.items():
            if weight.ndim > 1 and any(each in name for each in ADAPTED):
                inputs = weight[0].numel()
                self.factors[f"{name}.down"] = (
                    torch.randn(RANK, inputs) / math.sqrt(inputs)
                ).requires_grad_()
                self.factors[f"{name}.up"] = torch.zeros(len(weight), RANK, requires_grad=True)

    def loss(self, spectrograms, tokens, wanted):
        """The sum of minus the log probabilities of the `wanted` tokens."""
        sound = self._encode(spectrograms)
        quiet, bias = self._quiet(sound.shape[1])
        table = self._weights["decoder.embed_tokens.weight"]
        rows = table[tokens[:, :-1]] + self._weights["decoder.embed_positions.weight"][: tokens.shape[1] - 1]
        for at in range(self._layers):
            layer = f"decoder.layers.{at}"
            seen = self._normalised(rows, f"{layer}.self_attn_layer_norm")
            rows = rows + self._attend(f"{layer}.self_attn", seen, seen)
            past = self._silence[f"sound_k{at}"].mT[:, quiet], self._silence[f"sound_v{at}"][:, quiet]
            seen = self._normalised(rows, f"{layer}.encoder_attn_layer_norm")
            rows = self._feed_forward(
                rows + self._attend(f"{layer}.encoder_attn", seen, sound, past, bias), layer
            )
        logits = self._normalised(rows[wanted[:, 1:]], "decoder.layer_norm") @ table.T
        return functional.cross_entropy(logits, tokens[wanted], reduction="sum")

    def _encode(self, sound):
        for name, stride in ("encoder.conv1", 1), ("encoder.conv2", 2):
            windows = functional.pad(sound, (1, 1)).unfold(2, 3, stride).transpose(1, 2).flatten(2)
            sound = functional.gelu(self._linear(windows, name)).mT
        rows = sound.mT + self._weights["encoder.embed_positions.weight"][: sound.shape[2]]
        quiet, bias = self._quiet(rows.shape[1])
        for at in range(self._layers):
            layer = f"encoder.layers.{at}"
            past = [_heads(self._silence[f"fresh_{part}{at}"][quiet]) for part in "kv"]
            seen = self._normalised(rows, f"{layer}.self_attn_layer_norm")
            rows = self._feed_forward(
                rows + self._attend(f"{layer}.self_attn", seen, seen, past, bias), layer
            )
        return self._normalised(rows, "encoder.layer_norm")

    def _quiet(self, rows):
        after = torch.from_numpy(np.flatnonzero(rows <= SILENT_ROWS))
        return after, torch.cat([torch.full((len(after),), math.log(THINNING)), torch.zeros(rows)])[None]

    def _attend(self, name, rows, others, past=None, bias=None):
        """With no stored silence as its `past`, each row sees only those before it."""
        pair = [_heads(self._linear(others, f"{name}.{part}_proj")) for part in "kv"]
        if past:
            pair = [
                torch.cat([old.expand(len(new), -1, -1, -1), new], 2)
                for old, new in zip(past, pair, strict=True)
            ]
        queries = _heads(self._linear(rows, f"{name}.q_proj"))
        mixed = functional.scaled_dot_product_attention(queries, *pair, bias, is_causal=not past)
        return self._linear(mixed.transpose(1, 2).flatten(2), f"{name}.out_proj")

    def _feed_forward(self, rows, layer):
        wide = self._linear(self._normalised(rows, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return rows + self._linear(functional.gelu(wide), f"{layer}.fc2")

    def _normalised(self, rows, name):
        return functional.layer_norm(
            rows, rows.shape[-1:], self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        )

    def _linear(self, rows, name):
        result = functional.linear(
            rows, self._weights[f"{name}.weight"].flatten(1), self._weights.get(f"{name}.bias")
        )
        if f"{name}.weight.up" not in self.factors:
            return result
        return result + rows @ self.factors[f"{name}.weight.down"].T @ self.factors[f"{name}.weight.up"].T
