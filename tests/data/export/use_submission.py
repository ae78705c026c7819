"""Uses the submission of a transpose as GPU MODE's harness does, on a GPU."""

import torch
from refusals import expect_refusal
from submission import custom_kernel

for dtype in (torch.float32, torch.bfloat16):
    a = torch.randn(132, 76, device="cuda", dtype=dtype)
    assert torch.equal(custom_kernel(a), a.T)
    assert torch.equal(custom_kernel((a,)), a.T)
    b = a.new_empty(76, 132)
    assert custom_kernel((a, b)).data_ptr() == b.data_ptr()
    assert torch.equal(b, a.T)

expect_refusal("data holds 3 tensors", custom_kernel, (a, b, b))
expect_refusal("b has shape", custom_kernel, (a, torch.empty_like(a)))
print("all is well")
