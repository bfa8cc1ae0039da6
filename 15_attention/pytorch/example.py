"""Calls the course's flash attention from PyTorch, and compares it with PyTorch's own."""

import ctypes
from pathlib import Path

import torch

library = ctypes.CDLL(str(Path(__file__).with_name("libflash.so").resolve()))
library.flash_attention.argtypes = [ctypes.c_void_p] * 4 + [ctypes.c_uint] * 3 + [ctypes.c_void_p]
library.flash_attention.restype = ctypes.c_char_p


def flash_attention(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
    """Causal attention for tensors of the shape [batch, heads, length, width]."""
    # The kernel sees only addresses, so check here all that it takes for granted.
    for tensor in (q, k, v):
        if not tensor.is_cuda or tensor.device != q.device or tensor.dtype != torch.float16:
            raise ValueError("q, k and v must be halves on one GPU")
        if tensor.shape != q.shape or not tensor.is_contiguous() or tensor.data_ptr() % 16 != 0:
            raise ValueError("q, k and v must be contiguous, aligned and of one shape")
    batch, heads, length, width = q.shape
    out = torch.empty_like(q)
    addresses = [tensor.data_ptr() for tensor in (q, k, v, out)]
    with torch.cuda.device(q.device):
        # In PyTorch's own stream, the kernel comes after the work that made its inputs.
        stream = torch.cuda.current_stream().cuda_stream
        error = library.flash_attention(*addresses, batch * heads, length, width, stream)
    if error:
        raise RuntimeError(error.decode())
    return out


def main() -> None:
    torch.manual_seed(0)
    q, k, v = torch.randn(3, 2, 12, 1000, 64, dtype=torch.float16, device="cuda")
    ours = flash_attention(q, k, v).float()
    theirs = torch.nn.functional.scaled_dot_product_attention(
        q.float(), k.float(), v.float(), is_causal=True
    )
    torch.testing.assert_close(ours, theirs, atol=2e-3, rtol=1e-3)
    print(f"The largest difference from PyTorch is {(ours - theirs).abs().max():.4f}.")


if __name__ == "__main__":
    main()
