"""Convolutions, pooling and stencils."""

import numpy as np
import torch
from oracle import oracle
from torch.nn import functional


@oracle("layers/convolution")
def convolution(random):
    for batch, in_channels, height, width, out_channels, taps in (
        (2, 3, 8, 11, 4, 3),
        (3, 2, 5, 7, 1, 5),
    ):
        images = random.normal(size=(batch, in_channels, height, width))
        weights = random.normal(size=(out_channels, in_channels, taps, taps))
        bias = random.normal(size=out_channels)
        yield {
            "input": images,
            "filter": weights,
            "bias": bias,
            "output": functional.conv2d(*map(torch.tensor, (images, weights, bias))),
            "batch": batch,
            "in_channels": in_channels,
            "height": height,
            "width": width,
            "out_channels": out_channels,
            "taps": taps,
        }


@oracle("layers/deconvolution")
def deconvolution(random):
    for batch, in_channels, height, width, out_channels, filter_height, filter_width in (
        (2, 3, 6, 9, 4, 3, 2),
        (3, 2, 1, 2, 2, 4, 7),
    ):
        images = torch.tensor(random.normal(size=(batch, in_channels, height, width)))
        weights = torch.tensor(
            random.normal(size=(out_channels, in_channels, filter_height, filter_width))
        )
        yield {
            "input": images,
            "filter": weights,
            "output": functional.conv_transpose2d(images, weights.transpose(0, 1)),
            "batch": batch,
            "in_channels": in_channels,
            "height": height,
            "width": width,
            "out_channels": out_channels,
            "filter_height": filter_height,
            "filter_width": filter_width,
        }


@oracle("scenarios/conv_1d")
def conv_1d(random):
    for n, taps in (37, 6), (5, 5), (9, 1):
        signal, weights = random.normal(size=n), random.normal(size=taps)
        output = np.correlate(signal, weights)
        yield {"input": signal, "filter": weights, "output": output, "n": n, "taps": taps}


@oracle("scenarios/conv_2d")
def conv_2d(random):
    for height, width, filter_height, filter_width in (9, 14, 3, 5), (6, 3, 6, 2):
        image = torch.tensor(random.normal(size=(1, 1, height, width)))
        weights = torch.tensor(random.normal(size=(1, 1, filter_height, filter_width)))
        yield {
            "input": image,
            "filter": weights,
            "output": functional.conv2d(image, weights),
            "height": height,
            "width": width,
            "filter_height": filter_height,
            "filter_width": filter_width,
        }


@oracle("scenarios/max_pooling_2d")
def max_pooling_2d(random):
    for height, width, window, stride, padding in (
        (9, 12, 3, 2, 1),
        (11, 7, 2, 3, 0),
        (1, 4, 6, 1, 3),
    ):
        # Mostly negative, so that padding with zeros would show.
        images = torch.tensor(random.normal(-2, size=(2, 3, height, width)))
        yield {
            "input": images,
            "output": functional.max_pool2d(images, window, stride, padding),
            "batch": 2,
            "channels": 3,
            "height": height,
            "width": width,
            "window": window,
            "stride": stride,
            "padding": padding,
        }


def heat_step(random, **sides):
    u = random.normal(size=tuple(sides.values()))
    rate = float(np.float32(0.11))
    laplacian = sum(np.diff(u, 2, axis, prepend=0, append=0) for axis in range(u.ndim))
    inner = (slice(1, -1),) * u.ndim
    v = u.copy()
    v[inner] += rate * laplacian[inner]
    return {"u": u, "v": v, "rate": rate, **sides}


@oracle("scenarios/stencil_2d")
def stencil_2d(random):
    for height, width in (7, 10), (3, 3), (2, 5):
        yield heat_step(random, height=height, width=width)


@oracle("scenarios/stencil_3d")
def stencil_3d(random):
    for depth, height, width in (5, 4, 7), (3, 3, 3), (4, 1, 5):
        yield heat_step(random, depth=depth, height=height, width=width)
