"""Records what Hugging Face's libraries compute, for the tests of stage 16.

    pip install tokenizers torch transformers
    python3 record.py FOLDER_OF_THE_REAL_GPT2

It rewrites the other files of this folder. None of them holds a part of the real model.
"""

import json
import sys
from pathlib import Path

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
from transformers import AutoTokenizer, GPT2Config, GPT2LMHeadModel

HERE = Path(__file__).parent
END = "<|endoftext|>"
PROMPT = "Alan Turing theorized that computers would one day become"

SENTENCES = [
    "The threads of a warp read the same row, and then they write the sum.",
    "It's the kernel that's slow; we'll see, they've said, you're sure, I'm not, he'd know, don't.",
    "IT'S LOUD and 'tis 'quoted' in 1999, 2048 or 3.14159 times x86, 100% of $42!!! ... ???",
    "Un café très naïf à Zürich, señor. Привет, мир. 日本語の文章と中文。 한국어 🙂🙂 🚀",
    "one  two   three    four\t\tfive\n\nsix \n seven\r\n\r\n        aaaaaaaa abababab",
    "a\u00a0\u00a0b \u3000\u3000c \u180e\u180ed \x85\x85e \x1c\x1cf e\u0301e\u0301 ½²x",
]

AWKWARD = [
    *SENTENCES,
    PROMPT,
    "",
    " ",
    "   leading and trailing   ",
    "\t\ttabs\t and\n\n\nlines \n",
    "it's IT'S it’s ''s 'sure 'll'd're",
    "crème brûlée, cre\u0300me, ÅNGSTRÖM, straße",
    "👩‍👩‍👧 🇳🇿 👍🏽 ❤️!",
    "東京タワーは333メートル。你好，世界！",
    "مرحبا ١٢٣ नमस्ते ไทย",
    "aaaaaaa aaa ababa !!!!!!! 0000000",
    "\x00nul\x00\x7f\u00ad\ufeff\u2028\u200b \U0010ffff",
    END,
    f"one{END}two  {END} three\n{END}{END}",
    "<|endoftext| <|ENDOFTEXT|> <<|endoftext|>>",
]


def train(name: str, size: int) -> Path:
    """Learns merges across words too, so that a split in the wrong place changes the tokens."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    trainer = trainers.BpeTrainer(
        vocab_size=size,
        special_tokens=[END],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        max_token_length=6,
        show_progress=False,
    )
    tokenizer.train_from_iterator(SENTENCES, trainer)
    folder = HERE / name
    folder.mkdir(exist_ok=True)
    tokenizer.model.save(str(folder))
    return folder


def encode_all(folder: Path) -> list[list[int]]:
    """As GPT-2's tokenizer does, but with the vocabulary in this folder."""
    tokenizer = Tokenizer(
        models.BPE.from_file(str(folder / "vocab.json"), str(folder / "merges.txt"))
    )
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.add_special_tokens([END])
    return [tokenizer.encode(text).ids for text in AWKWARD]


def record_tokens(real: Path) -> None:
    published = AutoTokenizer.from_pretrained(real)
    rows = [
        json.dumps({"text": text, "small": small, "real": published.encode(text)})
        for text, small in zip(AWKWARD, encode_all(train("small_tokenizer", 560)))
    ]
    (HERE / "tokens.json").write_text("[\n" + ",\n".join(rows) + "\n]\n")


def tiny_value(name: str, index: int) -> float:
    """An element of tiny_values() in ../tiny_folder.hpp, which explains it."""
    x = index
    for letter in name.encode():
        x = (x * 31 + letter) % 2**32
    for _ in range(2):
        x = (x ^ x >> 16) * 0x45D9F3B % 2**32
    step = (x >> 25) - 64
    if "ln_" in name and name.endswith("weight"):
        return 1 + step / 128
    return step / (512 if name.startswith("h.") and name.endswith("weight") else 256)


def tiny_model() -> GPT2LMHeadModel:
    sizes = {"n_layer": 2, "n_head": 2, "n_embd": 128, "vocab_size": 300, "n_positions": 32}
    model = GPT2LMHeadModel(GPT2Config.from_dict({**sizes, "bos_token_id": 0, "eos_token_id": 0}))
    for name, tensor in model.transformer.named_parameters():
        values = [tiny_value(name, i) for i in range(tensor.numel())]
        tensor.copy_(torch.tensor(values).reshape(tensor.shape))
    return model


def logits_of(model: torch.nn.Module, tokens: list[int]) -> torch.Tensor:
    """A row for each position. In doubles, so that the tests' bounds need not allow for ours."""
    logits: torch.Tensor = model.double().eval()(torch.tensor([tokens])).logits[0]
    return logits


def greedy(model: torch.nn.Module, prompt: list[int], count: int) -> list[tuple[int, float]]:
    """Each token, and by how much its logit beats the next best."""
    steps: list[tuple[int, float]] = []
    for _ in range(count):
        best = logits_of(model, prompt + [token for token, _ in steps])[-1].topk(2)
        steps.append((int(best.indices[0]), float(best.values[0] - best.values[1])))
    return steps


def write_run(
    name: str, model: torch.nn.Module, prompt: list[int], count: int, places: list[tuple[int, int]]
) -> None:
    logits = logits_of(model, prompt)
    lines = ["prompt " + " ".join(map(str, prompt))]
    lines += [f"greedy {token} {lead:.4f}" for token, lead in greedy(model, prompt, count)]
    lines += [f"logit {place} {token} {logits[place, token]:.6f}" for place, token in places]
    (HERE / name).write_text("\n".join(lines) + "\n")


def record_tiny_run() -> None:
    """Every token at the last position, and four at each of the others."""
    prompt = [(299 + 268 * i) % 300 for i in range(20)]
    places = [(place, (7 * place + 75 * i) % 300) for place in range(19) for i in range(4)]
    places += [(19, token) for token in range(300)]
    write_run("tiny_run.txt", tiny_model(), prompt, 12, places)


def record_real_run(real: Path) -> None:
    """The ten likeliest tokens at the last position, and thirty from all over the vocabulary."""
    model = GPT2LMHeadModel.from_pretrained(real)
    prompt = AutoTokenizer.from_pretrained(real).encode(PROMPT)
    tokens = logits_of(model, prompt)[-1].topk(10).indices.tolist()
    tokens += [50256 * i // 29 for i in range(30)]
    write_run("real_run.txt", model, prompt, 20, [(len(prompt) - 1, token) for token in tokens])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    real = Path(sys.argv[1])
    torch.set_grad_enabled(False)
    train("tiny_tokenizer", 300)
    record_tokens(real)
    record_tiny_run()
    record_real_run(real)


if __name__ == "__main__":
    main()
