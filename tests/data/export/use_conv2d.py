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

dtype = getattr(torch, sys.argv[1])
torch.backends.cudnn.allow_tf32 = False
torch.backends.cudnn.deterministic = True
print("PyTorch", torch.__version__, "with cuDNN", torch.backends.cudnn.version())
failures = 0
for size, taps, channels, batch in SHAPES:
    image = torch.randn(batch, channels, size, size, device="cuda")
    weights = torch.randn(channels, channels, taps, taps, device="cuda")
    wanted = torch.nn.functional.conv2d(image.to(dtype), weights.to(dtype))
    got = custom_kernel((image, weights)).to(dtype)
    share = (got - wanted).abs() / (1e-3 + 1e-3 * wanted.abs())
    beyond = int((~(share <= 1)).sum())
    failures += beyond
    print(
        f"{size} {taps} {channels} {batch}: the worst uses {share.max():.3f} of its allowance,",
        f"{beyond} are beyond it, and {(got == wanted).double().mean():.2%} are equal",
    )
assert failures == 0
print("all is well")
