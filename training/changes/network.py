"""The change model: a small U-shaped network over the frame and the empty table."""

import torch
from torch import nn
from torch.nn import functional

from companion.vision.table.kinds import ChangeKind
from training.layers import ConvUnit


class ChangeNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(ConvUnit(8, 16, 2), ConvUnit(16, 16))
        self.middle = nn.Sequential(ConvUnit(16, 32, 2), ConvUnit(32, 32))
        self.wide = nn.Sequential(
            ConvUnit(32, 48, 2), ConvUnit(48, 48), ConvUnit(48, 48), ConvUnit(48, 32, kernel=1)
        )
        self.middle_mix = nn.Sequential(ConvUnit(32, 32), ConvUnit(32, 16, kernel=1))
        self.fine_mix = ConvUnit(16, 16)
        self.head = nn.Conv2d(16, len(ChangeKind), 1)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        # In logarithms a shadow adds the same to every channel, whatever it falls on.
        logs = torch.log(x + 0.06)
        change = logs[:, :3] - logs[:, 3:]
        level = change.mean(dim=1, keepdim=True)
        burnt = torch.relu(x[:, :3].mean(dim=1, keepdim=True) - 0.9) * 15
        fine = self.fine(torch.cat([3 * x[:, :3] - 1.5, 10 * (change - level), 3 * level, burnt], dim=1))
        middle = self.middle(fine)
        middle = self.middle_mix(middle + functional.interpolate(self.wide(middle), scale_factor=2.0))
        answer: torch.Tensor = self.head(
            self.fine_mix(fine + functional.interpolate(middle, scale_factor=2.0))
        )
        return answer
