"""Uses the installed operator of the task `steps`."""

from collections.abc import Callable

import torch
from refusals import expect_refusal
from steps import steps


def check(function: Callable, dtype: torch.dtype, rows: int, cols: int, step: int) -> None:
    x = torch.randn(rows, cols + 1).to(dtype)
    total = torch.ones(rows, dtype=torch.float64)
    y, count = function(x, total, step)
    torch.testing.assert_close(y, (0.1 * x.float().diff()[:, ::step]).to(dtype))
    torch.testing.assert_close(total, 1 + x.double().sum(1))
    assert count.tolist() == [y.numel()] and count.dtype == torch.int32


for dtype in (torch.float32, torch.bfloat16):
    for shape in ((1, 1, 1), (7, 33, 4), (100, 1000, 64)):
        check(steps, dtype, *shape)

x = torch.randn(4, 9)
total = torch.zeros(4, dtype=torch.float64)
torch.library.opcheck(torch.ops.hone.steps.default, (x, total, 2))
torch.library.opcheck(torch.ops.hone.steps.default, (x.bfloat16(), total, 4, 0.1))

compiled = torch.compile(steps, fullgraph=True, dynamic=True)
check(compiled, torch.float32, 7, 33, 4)
check(compiled, torch.float32, 9, 50, 8)

# Not aligned, which on the CPU costs a copy.
shifted = torch.zeros(5, dtype=torch.float64)[1:]
version = shifted._version
steps(torch.ones(37)[1:].view(4, 9), shifted, 2)
assert shifted.tolist() == [9] * 4 and shifted._version > version

shared = torch.zeros(64, dtype=torch.float64)
expect_refusal("must be float32 or bfloat16", steps, x.double(), total, 2)
expect_refusal("total has dtype Float, but must have Double", steps, x, total.float(), 2)
expect_refusal("x has 1 dimensions", steps, x[0], total, 2)
expect_refusal("x is not contiguous", steps, x[:, :5], total, 2)
expect_refusal("total has shape [3], but must have [4]", steps, x, total[:3], 2)
expect_refusal("total overlaps x", steps, shared.view(torch.float32)[:36].view(4, 9), shared[:4], 2)
expect_refusal("1 <= rows <= 100; got rows=101", steps, torch.ones(101, 9), total, 2)
expect_refusal("is_pow2(step)", steps, x, total, 3)
expect_refusal("1 <= step <= 64", steps, x, total, 2**32 + 2)
expect_refusal("lambda = 0.1", steps, x, total, 2, 0.2)
y, _ = steps(x.requires_grad_(), total, 2)
expect_refusal("not implemented", y.sum().backward)
print("all is well")
