"""Turns Whisper's published weights into two int8 ONNX graphs, without PyTorch.

The usual exports decode one text at a time, from 30 seconds of sound. This encoder takes a clip of any
length, and this decoder takes a tree of texts in one call, which makes scoring a whole category cheap.
"""

import math
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper, save
from safetensors.numpy import load_file

from voicegm.hearing.engines.whisper_network import store_silence

HEAD_WIDTH = 64
WEIGHT_STEPS = 63
"""Seven bits: with eight, processors that lack VNNI overflow while they multiply."""

Array = NDArray[Any]


class _Graph:
    """An ONNX graph under construction. Values are known by their names."""

    def __init__(self, weights: Mapping[str, Array], side: str) -> None:
        self.weights = weights
        self.side = f"model.{side}."
        self.width = self.weight("layer_norm.weight").size
        self.layers = sum(name.startswith(self.side) and name.endswith("fc1.bias") for name in weights)
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[Any] = []
        self._outputs: list[Any] = []

    def weight(self, name: str) -> Array:
        return self.weights[self.side + name].astype(np.float32)

    def input(self, name: str, rank: int, kind: int = TensorProto.FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, [None] * rank))
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def constant(self, value: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        name = f"value{len(self._nodes)}"
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def rounded(self, rows: str) -> tuple[str, str]:
        """Rows as bytes, each with its own scale, so that no text's score depends on its neighbours."""
        peak = self.op("ReduceMax", self.op("Abs", rows), axes=[1])
        scale = self.op("Div", self.op("Max", peak, np.float32(1e-6)), np.float32(127))
        return self.op("QuantizeLinear", self.op("Div", rows, scale), np.float32(1), np.uint8(128)), scale

    def product(self, rounded: tuple[str, str], matrix: Array) -> str:
        rows, row_scale = rounded
        steps, scale = _quantise(matrix, WEIGHT_STEPS)
        operands = rows, np.ascontiguousarray(steps.T), np.float32(1), scale[:, 0], np.uint8(128)
        return self.op("Mul", self.op("MatMulIntegerToFloat", *operands, domain="com.microsoft"), row_scale)

    def linear(self, rounded: tuple[str, str], name: str, gain: float = 1.0) -> str:
        result = self.product(rounded, self.weight(f"{name}.weight") * gain)
        if f"{self.side}{name}.bias" not in self.weights:
            return result
        return self.op("Add", result, self.weight(f"{name}.bias") * gain)

    def normalised(self, rows: str, name: str) -> tuple[str, str]:
        scale, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.rounded(self.op("LayerNormalization", rows, scale, bias))

    def gelu(self, value: str) -> str:
        return self.op("Gelu", value, domain="com.microsoft")

    def heads(self, rows: str, order: Sequence[int] = (1, 0, 2)) -> str:
        shape = np.array([-1, self.width // HEAD_WIDTH, HEAD_WIDTH], np.int64)
        return self.op("Transpose", self.op("Reshape", rows, shape), perm=order)

    def attend(self, rounded: tuple[str, str], name: str, keys: str, values: str, bias: str) -> str:
        queries = self.heads(self.linear(rounded, f"{name}.q_proj", 1 / math.sqrt(HEAD_WIDTH)))
        shares = self.op("Softmax", self.op("Add", self.op("MatMul", queries, keys), bias), axis=-1)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=(1, 0, 2))
        rows = self.op("Reshape", mixed, np.array([-1, self.width], np.int64))
        return self.linear(self.rounded(rows), f"{name}.out_proj")

    def attend_to_self(self, rows: str, layer: int, bias: str) -> str:
        """Rows attend to themselves and to rows from an earlier call, whose keys and values are inputs."""
        name = f"layers.{layer}.self_attn"
        rounded = self.normalised(rows, f"{name}_layer_norm")
        joined = []
        for part in "kv":
            fresh = self.linear(rounded, f"{name}.{part}_proj")
            self.output(f"fresh_{part}{layer}", fresh)
            joined.append(self.op("Concat", self.input(f"past_{part}{layer}", 2), fresh, axis=0))
        keys, values = self.heads(joined[0], (1, 2, 0)), self.heads(joined[1])
        return self.op("Add", rows, self.attend(rounded, name, keys, values, bias))

    def feed_forward(self, rows: str, layer: int) -> str:
        name = f"layers.{layer}"
        wide = self.gelu(self.linear(self.normalised(rows, f"{name}.final_layer_norm"), f"{name}.fc1"))
        return self.op("Add", rows, self.linear(self.rounded(wide), f"{name}.fc2"))

    def save(self, path: Path) -> None:
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, self._outputs, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        save(helper.make_model(graph, opset_imports=opsets, ir_version=8), str(path))


def _quantise(matrix: Array, steps: int) -> tuple[Array, Array]:
    scale = np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-8) / steps
    return np.rint(matrix / scale).astype(np.int8), scale.astype(np.float32)


def _encoder(weights: Mapping[str, Array]) -> _Graph:
    """From a spectrogram to the keys and values that each layer of the decoder attends to."""
    graph = _Graph(weights, "encoder")
    sound = graph.input("spectrogram", 3)
    for name, stride in ("conv1", 1), ("conv2", 2):
        kernel, bias = graph.weight(f"{name}.weight"), graph.weight(f"{name}.bias")
        sound = graph.gelu(graph.op("Conv", sound, kernel, bias, pads=[1, 1], strides=[stride]))
    rows = graph.op("Transpose", graph.op("Squeeze", sound, np.array([0], np.int64)))
    positions = graph.input("positions", 1, TensorProto.INT64)
    rows = graph.op("Add", rows, graph.op("Gather", graph.weight("embed_positions.weight"), positions))
    attention_bias = graph.input("bias", 1)
    for layer in range(graph.layers):
        rows = graph.feed_forward(graph.attend_to_self(rows, layer, attention_bias), layer)
    encoded = graph.normalised(rows, "layer_norm")
    graph.side = "model.decoder."
    for layer in range(graph.layers):
        name = f"layers.{layer}.encoder_attn"
        graph.output(f"sound_k{layer}", graph.heads(graph.linear(encoded, f"{name}.k_proj"), (1, 2, 0)))
        graph.output(f"sound_v{layer}", graph.heads(graph.linear(encoded, f"{name}.v_proj")))
    return graph


def _decoder(weights: Mapping[str, Array]) -> _Graph:
    """From embedded tokens, and a mask of which precede which, to the log probabilities of the next."""
    graph = _Graph(weights, "decoder")
    rows, positions = graph.input("embedded", 2), graph.input("positions", 1, TensorProto.INT64)
    rows = graph.op("Add", rows, graph.op("Gather", graph.weight("embed_positions.weight"), positions))
    mask, sound_bias = graph.input("mask", 2), graph.input("sound_bias", 1)
    for layer in range(graph.layers):
        rows = graph.attend_to_self(rows, layer, mask)
        name = f"layers.{layer}.encoder_attn"
        keys, values = graph.input(f"sound_k{layer}", 3), graph.input(f"sound_v{layer}", 3)
        heard = graph.attend(graph.normalised(rows, f"{name}_layer_norm"), name, keys, values, sound_bias)
        rows = graph.feed_forward(graph.op("Add", rows, heard), layer)
    rows = graph.op("Gather", rows, graph.input("wanted", 1, TensorProto.INT64))
    logits = graph.product(graph.normalised(rows, "layer_norm"), graph.weight("embed_tokens.weight"))
    graph.output("next", graph.op("LogSoftmax", logits, axis=-1))
    return graph


def _adapted(weights: Mapping[str, Array], factors: Mapping[str, Array]) -> dict[str, Array]:
    """The adapter holds each change to a matrix as two thin factors. Added in, it costs no time in play."""
    changed = dict(weights)
    for name in {each.rpartition(".")[0] for each in factors}:
        up, down = (factors[f"{name}.{side}"].astype(np.float32) for side in ("up", "down"))
        changed[f"model.{name}"] = weights[f"model.{name}"] + (up @ down).reshape(
            weights[f"model.{name}"].shape
        )
    return changed


def convert(safetensors: Path, adapter: Path, folder: Path) -> None:
    """Writes all that `whisper_network.Network` needs into the folder."""
    weights = load_file(safetensors)
    _encoder(weights).save(folder / "encoder.onnx")
    _decoder(weights).save(folder / "decoder.onnx")
    steps, scale = _quantise(weights["model.decoder.embed_tokens.weight"].astype(np.float32), 127)
    np.save(folder / "embeddings.npy", steps)
    np.save(folder / "embedding_scales.npy", scale)
    store_silence(folder)  # The adapter was trained beside the published encoder's silence.
    _encoder(_adapted(weights, load_file(adapter))).save(folder / "encoder.onnx")


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
