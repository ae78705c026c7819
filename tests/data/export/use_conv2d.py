"""Holds the submission of conv2d to GPU MODE's rule, against PyTorch in the dtype that is named."""

import sys

import torch
from submission import custom_kernel

# As size, taps, channels and batch: the board's tests, and then its benchmarks.
SHAPES = [
    (32, 4, 16, 1),
    (32, 4, 16, 2),
    (64, 4, 32, 1),
    (64, 8, 32, 2),
    (128, 8, 64, 1),
    (128, 8, 64, 4),
    (128, 16, 64, 4),
    (256, 16, 128, 2),
    (256, 32, 128, 1),
]


def in_f32(data):
    return torch.nn.functional.conv2d(*data)


def share_of_allowance(got, wanted):
    return (got - wanted).abs() / (1e-3 + 1e-3 * wanted.abs())


def microseconds(function, data):
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    function(data)
    end.record()
    end.synchronize()
    return 1000 * start.elapsed_time(end)


torch.backends.cudnn.allow_tf32 = False
torch.backends.cudnn.deterministic = True
print("PyTorch", torch.__version__, "with cuDNN", torch.backends.cudnn.version())
for size, taps, channels, batch in SHAPES:
    data = (
        torch.randn(batch, channels, size, size, device="cuda"),
        torch.randn(channels, channels, taps, taps, device="cuda"),
    )
    exact = torch.nn.functional.conv2d(*(tensor.double() for tensor in data))
    board = in_f32(data)
    got = custom_kernel(data)
    worst = share_of_allowance(got, {"float64": exact, "float32": board}[sys.argv[1]]).max()
    print(
        f"{size} {taps} {channels} {batch}: the worst element uses {worst:.3f} of its allowance;",
        f"{(got != board).sum()} differ from PyTorch in f32, against which",
        f"{(share_of_allowance(exact, board) > 1).sum()} of the exact answer break the rule;",
        f"{microseconds(custom_kernel, data):.0f} us, PyTorch {microseconds(in_f32, data):.0f}",
    )
    assert worst <= 1
print("all is well")
