"""A module in KernelBench's style. docs/pytorch.md turns it into a task."""

import torch
from torch import nn


class Model(nn.Module):
    """A depthwise convolution, batch normalisation, SiLU and a scaled skip connection."""

    def __init__(self, channels, kernel_size):
        super().__init__()
        self.conv = nn.Conv2d(
            channels, channels, kernel_size, padding=kernel_size // 2, groups=channels
        )
        self.norm = nn.BatchNorm2d(channels)
        self.dropout = nn.Dropout(0.1)
        self.gain = nn.Parameter(torch.ones(channels, 1, 1))

    def forward(self, x):
        y = nn.functional.silu(self.norm(self.conv(x)))
        return x + self.gain * self.dropout(y)


batch_size = 32
channels = 64
height, width = 56, 56
kernel_size = 3


def get_inputs():
    return [torch.randn(batch_size, channels, height, width)]


def get_init_inputs():
    return [channels, kernel_size]
