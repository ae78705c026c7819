"""Holds the installed operator of examples/pytorch_module against its module, on a GPU."""

import model
import torch
from block import block

module = model.Model(*model.get_init_inputs()).cuda().eval().requires_grad_(False)
# As initialised, the normalisation does nothing, and would hide swapped arguments.
for tensor in (module.gain, *module.norm.parameters(), *module.norm.buffers()):
    if tensor.is_floating_point():
        tensor.uniform_(0.5, 1.5)
state = [tensor for tensor in module.state_dict().values() if tensor.is_floating_point()]

torch.backends.cudnn.allow_tf32 = False
for x in (model.get_inputs()[0].cuda(), torch.randn(3, model.channels, 17, 5, device="cuda")):
    torch.testing.assert_close(block(x, *state), module(x))
    torch.library.opcheck(torch.ops.hone.block.default, (x, *state))
print("all is well")
