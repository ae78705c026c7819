"""Products of dense matrices and tensors."""

import numpy as np
import torch
from oracle import oracle


@oracle("layers/einsum", "scenarios/matrix_mul")
def product(random):
    for m, n, k in [(1, 1, 1), (5, 7, 3), (13, 4, 37)]:
        a, b = random.normal(size=(m, k)), random.normal(size=(k, n))
        yield {"a": a, "b": b, "c": np.einsum("ik,kj->ij", a, b), "m": m, "n": n, "k": k}


@oracle("scenarios/square_matrix_mul")
def square_product(random):
    for n in [1, 6, 19]:
        a, b = random.normal(size=(2, n, n))
        yield {"a": a, "b": b, "c": a @ b, "n": n}


@oracle("layers/matrix_multiply")
def batched_product(random):
    for batch, m, n, k, a_batched, b_batched in [
        (3, 5, 7, 4, 1, 1),
        (4, 6, 1, 9, 0, 1),
        (2, 1, 5, 3, 1, 0),
    ]:
        a = random.normal(size=(batch if a_batched else 1, m, k))
        b = random.normal(size=(batch if b_batched else 1, k, n))
        sizes = {"batch": batch, "m": m, "n": n, "k": k}
        yield {"a": a, "b": b, "c": a @ b, "a_batched": a_batched, "b_batched": b_batched, **sizes}


@oracle("scenarios/matrix_power")
def matrix_power(random):
    for power in range(1, 17):
        n = 3 + power % 5
        a = random.normal(size=(n, n))
        yield {"a": a, "result": np.linalg.matrix_power(a, power), "n": n, "power": power}


@oracle("scenarios/high_order_contraction")
def contraction(random):
    for a, b, c, x, y in [(2, 3, 4, 5, 6), (7, 1, 5, 2, 3)]:
        left, right = random.normal(size=(a, x, b, y)), random.normal(size=(x, c, y))
        sizes = {"a_size": a, "b_size": b, "c_size": c, "x_size": x, "y_size": y}
        out = np.einsum("axby,xcy->abc", left, right)
        yield {"left": left, "right": right, "out": out, **sizes}


@oracle("scenarios/softmax_attention")
def attention(random):
    for queries, keys, width in [(3, 1, 2), (5, 11, 7), (9, 4, 33)]:
        q = random.uniform(-2, 2, (queries, width))
        k, v = random.uniform(-2, 2, (2, keys, width))
        out = torch.nn.functional.scaled_dot_product_attention(*map(torch.from_numpy, (q, k, v)))
        sizes = {"queries": queries, "keys": keys, "width": width}
        yield {"q": q, "k": k, "v": v, "out": out.numpy(), **sizes}
