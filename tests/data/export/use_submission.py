"""Uses the submission of a transpose as GPU MODE's harness does, on a GPU."""

import torch
from refusals import expect_refusal
from submission import custom_kernel

a = torch.randn(132, 76, device="cuda", dtype=torch.bfloat16)
assert torch.equal(custom_kernel(a), a.T)
assert torch.equal(custom_kernel((a,)), a.T)
b = a.new_empty(76, 132)
assert custom_kernel((a, b)).data_ptr() == b.data_ptr()
assert torch.equal(b, a.T)

expect_refusal("data holds 3 tensors", custom_kernel, (a, b, b))
expect_refusal("b has shape", custom_kernel, (a, torch.empty_like(a)))
expect_refusal("a has dtype", custom_kernel, a.float())
print("all is well")
