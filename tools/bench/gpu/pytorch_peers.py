"""Times PyTorch's kernels for the GPU benchmark.

Each argument is a piece of work, such as attention:4,16,4096,64. Each line of output is that
argument, a rival's name and its median milliseconds, with tabs between. Without a PyTorch that
can use the GPU, it prints nothing.
"""

import importlib.util
import statistics
import sys
from collections.abc import Callable, Iterator

if importlib.util.find_spec("torch") is None:
    sys.exit(0)

import torch
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

Timings = Iterator[tuple[str, float]]


def median_ms(work: Callable[[], object]) -> float:
    """Samples as Samples in common/measure.cuh does."""
    samples: list[float] = []
    calls, spent = 1, 0.0
    work()  # the first call may choose and load kernels
    while len(samples) < 41 and spent < 500:
        start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        work()
        start.record()
        for _ in range(calls):
            work()
        stop.record()
        stop.synchronize()
        total = start.elapsed_time(stop)
        samples.append(total / calls)
        spent += total
        calls *= 2 if total < 0.5 else 1
    return statistics.median(samples)


def uniform(*shape: int, dtype: torch.dtype = torch.float16) -> torch.Tensor:
    return torch.empty(shape, dtype=dtype, device="cuda").uniform_(-1, 1)


def softmax(rows: int, columns: int) -> Timings:
    x = uniform(rows, columns, dtype=torch.float32)
    yield "PyTorch", median_ms(lambda: torch.softmax(x, dim=1))


def norm(rows: int, columns: int) -> Timings:
    x = uniform(rows, columns, dtype=torch.float32)
    gain, bias = uniform(2, columns, dtype=torch.float32)
    yield "PyTorch", median_ms(lambda: functional.layer_norm(x, [columns], gain, bias))


def attention(batch: int, heads: int, length: int, width: int) -> Timings:
    q, k, v = uniform(3, batch, heads, length, width)
    rivals = {"FlashAttention-2": SDPBackend.FLASH_ATTENTION, "cuDNN": SDPBackend.CUDNN_ATTENTION}
    for name, backend in rivals.items():
        with sdpa_kernel(backend):
            try:
                time = median_ms(
                    lambda: functional.scaled_dot_product_attention(q, k, v, is_causal=True)
                )
            except RuntimeError:
                continue  # this build or this card lacks it
        yield name, time


def gpt2(layers: int, heads: int, vocabulary: int, tokens: int) -> Timings:
    """Greedy decoding in half. A token is one graph, and the host never waits between tokens."""
    width = 64 * heads

    def linear(rows: int, columns: int) -> tuple[torch.Tensor, torch.Tensor]:
        return uniform(rows, columns) * (3 / columns) ** 0.5, uniform(rows) / 10

    shapes = [(3 * width, width), (width, width), (4 * width, width), (width, 4 * width)]
    weights = [[linear(*shape) for shape in shapes] for _ in range(layers)]
    token_table, position_table = linear(vocabulary, width)[0], linear(tokens, width)[0]
    gain, bias = 1 + uniform(width) / 2, uniform(width) / 10
    caches = uniform(layers, 2, heads, tokens, 64)
    masks = torch.full((tokens, tokens), -torch.inf, dtype=torch.float16, device="cuda").triu(1)
    token, position = torch.zeros(2, 1, dtype=torch.long, device="cuda")

    def normed(x: torch.Tensor) -> torch.Tensor:
        return functional.layer_norm(x, [width], gain, bias)

    def step() -> None:
        x = token_table[token] + position_table[position]
        mask = masks[position]
        for (qkv, attention_out, expand, contract), cache in zip(weights, caches):
            parts = functional.linear(normed(x), *qkv).view(3, heads, 1, 64)
            cache.index_copy_(2, position, parts[1:])
            y = functional.scaled_dot_product_attention(parts[:1], cache[:1], cache[1:], mask)
            x = x + functional.linear(y.reshape(1, width), *attention_out)
            hidden = functional.gelu(functional.linear(normed(x), *expand), approximate="tanh")
            x = x + functional.linear(hidden, *contract)
        torch.argmax(functional.linear(normed(x), token_table), dim=1, out=token)
        position.add_(1)

    step()  # libraries must set themselves up before the capture
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        step()

    def generate() -> None:
        position.zero_()
        for _ in range(tokens):
            graph.replay()

    yield "PyTorch in a graph", median_ms(generate)


def main() -> None:
    kinds: dict[str, Callable[..., Timings]] = {
        "softmax": softmax,
        "norm": norm,
        "attention": attention,
        "gpt2": gpt2,
    }
    for work in sys.argv[1:] if torch.cuda.is_available() else []:
        kind, sizes = work.split(":")
        for name, milliseconds in kinds[kind](*map(int, sizes.split(","))):
            print(work, name, milliseconds, sep="\t")


if __name__ == "__main__":
    main()
