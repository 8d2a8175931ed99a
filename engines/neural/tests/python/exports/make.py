"""Writes the ONNX files beside it: small untrained networks, each through both exporters of PyTorch.

The tests only read the files. To make them again, install torch and onnxscript and run this script.
"""

from pathlib import Path

import onnx
import torch
from torch import nn
from torch.nn import functional

HERE = Path(__file__).parent


class Signed(nn.Module):
    """One signed board in, log-probabilities and a tanh out: the interface of alpha-zero-general."""

    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(
            *(nn.Conv2d(1, 3, 3), nn.BatchNorm2d(3), nn.ReLU(), nn.Flatten()),
            *(nn.Linear(48, 8), nn.BatchNorm1d(8), nn.ReLU(), nn.Dropout(0.3)),
        )
        self.policy, self.value = nn.Linear(8, 37), nn.Linear(8, 1)

    def forward(self, board):
        hidden = self.body(board.view(-1, 1, 6, 6))
        return self.policy(hidden).log_softmax(1), self.value(hidden).tanh()


class Masked(nn.Module):
    """Three flat planes and a mask in, the value and then probabilities out: the interface of OpenSpiel."""

    def __init__(self):
        super().__init__()
        self.hidden, self.policy, self.value = nn.Linear(192, 4), nn.Linear(4, 65), nn.Linear(4, 1)

    def forward(self, observation, legal):
        hidden = functional.selu(self.hidden(observation))
        return self.value(hidden).tanh(), torch.where(legal, self.policy(hidden), -1e32).softmax(1)


class Residual(nn.Module):
    """A residual block with squeeze and excitation. The policy is a plane, and the value has three logits."""

    def __init__(self):
        super().__init__()
        self.stem = nn.Conv2d(2, 4, 3, padding="same")
        self.block = nn.Sequential(nn.Conv2d(4, 4, 3, padding=1), nn.GroupNorm(2, 4), nn.Mish())
        self.gate = nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Conv2d(4, 4, 1), nn.Hardsigmoid())
        self.policy = nn.Conv2d(4, 1, 1)
        self.value = nn.Sequential(nn.MaxPool2d(2), nn.CELU(0.7), nn.Flatten(), nn.Linear(64, 3))

    def forward(self, planes):
        trunk = functional.silu(self.stem(planes))
        branch = self.block(trunk)
        trunk = trunk + branch * self.gate(branch)
        return self.policy(trunk), self.value(trunk)


class Squashed(nn.Module):
    """The usual planes in, a softmax and a squeezed sigmoid out."""

    def __init__(self):
        super().__init__()
        self.hidden, self.policy, self.value = nn.Linear(72, 6), nn.Linear(6, 37), nn.Linear(6, 1)

    def forward(self, planes):
        hidden = functional.softsign(self.hidden(planes.flatten(1)))
        return self.policy(hidden).softmax(-1), self.value(hidden).sigmoid().squeeze(-1)


class Attentive(nn.Module):
    """A transformer over the squares, which it is given as whole numbers. It has only a policy."""

    def __init__(self):
        super().__init__()
        self.discs, self.squares = nn.Embedding(3, 4), nn.Parameter(torch.zeros(36, 4))
        self.layer = nn.TransformerEncoderLayer(4, 2, 4, activation="gelu", batch_first=True)
        self.policy = nn.Linear(4, 1)

    def forward(self, board):
        return self.policy(self.layer(self.discs(board + 1) + self.squares)).squeeze(2)


class Scalar(nn.Module):
    """One flat board without a batch in, and a bare number out."""

    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(64, 4), nn.PReLU(), nn.LayerNorm(4), nn.Linear(4, 1), nn.Tanh())

    def forward(self, board):
        return self.layers(board).squeeze()


def untrained(kind):
    """With weights large enough for the answers to differ from board to board."""
    torch.manual_seed(1)
    model = kind().eval()
    for name, numbers in model.state_dict().items():
        if numbers.is_floating_point() and "running_var" not in name:
            numbers.normal_(0, 1.5 / numbers[0].numel() ** 0.5 if numbers.dim() > 1 else 0.5)
    return model


def export(name, model, inputs, *, batched=True, beside=False, **for_script):
    names, examples = list(inputs), tuple(inputs.values())
    axes = {key: {0: "n"} for key in names} if batched else None
    path = HERE / f"{name}-script.onnx"
    torch.onnx.export(model, examples, path, dynamo=False, input_names=names, dynamic_axes=axes, **for_script)

    shapes = [{0: torch.export.Dim.DYNAMIC}] * len(names) if batched else None
    path = HERE / f"{name}-dynamo.onnx"
    torch.onnx.export(
        model, examples, path, dynamo=True, input_names=names, dynamic_shapes=shapes, external_data=beside
    )
    # Each node has a stack trace, which is most of the file and holds the paths of this machine.
    saved = onnx.load(path, load_external_data=False)
    for node in saved.graph.node:
        del node.metadata_props[:]
    path.write_bytes(saved.SerializeToString())


if __name__ == "__main__":
    signed = {"board": torch.zeros(2, 6, 6)}
    export(
        "signed", untrained(Signed), signed, beside=True, keep_initializers_as_inputs=True, opset_version=9
    )
    masked = {"observation": torch.zeros(2, 192), "legal": torch.ones(2, 65, dtype=torch.bool)}
    export("masked", untrained(Masked), masked)
    export("residual", untrained(Residual), {"planes": torch.zeros(2, 2, 8, 8)})
    export("squashed", untrained(Squashed), {"planes": torch.zeros(2, 6, 6, 2)}, opset_version=11)
    export("half", untrained(Squashed).half(), {"planes": torch.zeros(2, 6, 6, 2).half()})
    export("attentive", untrained(Attentive), {"board": torch.zeros(2, 36, dtype=torch.int64)})
    export("scalar", untrained(Scalar), {"board": torch.zeros(64)}, batched=False)
