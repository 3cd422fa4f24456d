"""The two dice networks."""

import torch
from torch import nn

from companion.vision.dice import CROP
from training.layers import ConvUnit


class DiceFinderNet(nn.Module):
    """For each cell of 4 x 4 pixels: heat logit, the way to the die's middle in cells, and log side."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(ConvUnit(3, 16, 2), ConvUnit(16, 24, 2), ConvUnit(24, 24))
        self.coarse = nn.Sequential(ConvUnit(24, 32, 2), ConvUnit(32, 32), ConvUnit(32, 24, kernel=1))
        self.merge = ConvUnit(24, 16)
        self.head = nn.Conv2d(16, 4, 1)
        self.head.bias = nn.Parameter(torch.tensor([-3.0, 0, 0, 0]))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        """Height and width are multiples of 8."""
        fine = self.fine((x - 0.5) * 4)
        context = nn.functional.interpolate(self.coarse(fine), scale_factor=2.0)
        maps: torch.Tensor = self.head(self.merge(fine + context))
        return maps


class DiceReaderNet(nn.Module):
    """Logits of "not a die" and 1-6; and the way to the die's middle in sides, and its log size."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            ConvUnit(3, 24, 2),
            ConvUnit(24, 24),
            ConvUnit(24, 48, 2),
            ConvUnit(48, 48),
            ConvUnit(48, 64, 2),
            ConvUnit(64, 64),
            ConvUnit(64, 96, 2),
        )
        self.head = nn.Sequential(nn.Flatten(), nn.Linear(96 * 3 * 3, 96), nn.ReLU(), nn.Linear(96, 10))

    def forward(self, x: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        # Contrast is measured on the top face alone, so red pips on black stand out even on a white table.
        face = x[:, :, CROP // 4 : -CROP // 4, CROP // 4 : -CROP // 4]
        mean = face.mean((2, 3), keepdim=True)
        spread = (face - mean).square().mean((1, 2, 3), keepdim=True).sqrt()
        outputs = self.head(self.features(3 * torch.tanh((x - mean) / (3 * spread + 0.08))))
        return outputs[:, :7], outputs[:, 7:] * 0.2
