"""Uses the installed operator of a transpose, on a GPU."""

import torch
from refusals import expect_refusal
from transpose import transpose

for dtype in (torch.float32, torch.bfloat16):
    for shape in ((1, 1), (131, 77), (1024, 2048)):
        a = torch.randn(shape, device="cuda", dtype=dtype)
        assert torch.equal(transpose(a), a.T)

a = torch.randn(256, 512, device="cuda")
torch.library.opcheck(torch.ops.hone.transpose.default, (a,))
compiled = torch.compile(lambda a: transpose(a + 1) * 2, fullgraph=True)
assert torch.equal(compiled(a), (a + 1).T * 2)

# A graph holds only the work that went to the capturing stream.
graph = torch.cuda.CUDAGraph()
with torch.cuda.graph(graph):
    b = transpose(a)
a.normal_()
graph.replay()
assert torch.equal(b, a.T)

expect_refusal("a is on cpu", transpose, a.cpu())
expect_refusal("must be float32 or bfloat16", transpose, a.half())
expect_refusal("not contiguous", transpose, a.T)
expect_refusal("not aligned to 256 bytes", transpose, a.flatten()[1:65].view(8, 8))
expect_refusal("1 <= cols <= 16384", transpose, a.view(1, -1))
print("all is well")
