"""Builds a trigram model from text: python -m compressor.language_model.build --help"""

import argparse
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from compressor.errors import BluepencilError, ModelError, SettingError
from compressor.language_model.corpus import read_sentences
from compressor.language_model.kneser_ney import estimate, write_arpa
from compressor.language_model.model import LanguageModel

# A trie with 10-bit probabilities and back-offs and compressed pointers: KenLM's smallest form.
_BINARY_OPTIONS = ("-q", "10", "-b", "10", "-a", "22", "trie")


def build_language_model(
    sources: Sequence[Path],
    output: Path,
    *,
    min_word_count: int = 3,
    min_count: int = 2,
    build_binary: str = "build_binary",
) -> None:
    """Write an ARPA file if `output` ends in .arpa, or a KenLM binary if it ends in .klm."""
    if output.suffix not in (".arpa", ".klm"):
        raise SettingError(f"the output {output} must end in .arpa or .klm")
    if not output.parent.is_dir():
        raise SettingError(f"the output's folder {output.parent} does not exist")
    if output.suffix == ".klm" and not shutil.which(build_binary):
        raise SettingError(
            f"a .klm file needs KenLM's program {build_binary}, which was not found; "
            "name it with --build-binary, or write an .arpa file"
        )
    model = estimate(read_sentences(sources), min_word_count=min_word_count, min_count=min_count)
    # Written beside the output and renamed, so that a job never loads half a model.
    with tempfile.TemporaryDirectory(dir=output.parent) as folder:
        arpa = Path(folder, "model.arpa")
        with arpa.open("w", encoding="utf-8", newline="\n") as file:
            write_arpa(model, file)
        (arpa if output.suffix == ".arpa" else _to_binary(arpa, build_binary)).replace(output)


def _to_binary(arpa: Path, program: str) -> Path:
    binary = arpa.with_suffix(".klm")
    result = subprocess.run([program, *_BINARY_OPTIONS, arpa, binary], capture_output=True, text=True)
    if result.returncode:
        raise ModelError(f"{program} failed: {result.stderr.strip()}")
    return binary


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m compressor.language_model.build",
        description="Build a pruned Kneser-Ney trigram model.",
    )
    add = parser.add_argument
    add("sources", nargs="+", type=Path, help="text or .jsonl files, which may be gzipped")
    add("--output", required=True, type=Path, help="a file ending in .arpa or .klm")
    add("--min-word-count", type=int, default=3, help="rarer words become <unk> (default: 3)")
    add("--min-count", type=int, default=2, help="rarer bigrams and trigrams are pruned (default: 2)")
    add("--build-binary", default="build_binary", help="KenLM's program, needed for .klm")
    add("--heldout", type=Path, help="text to report perplexity on")
    args = parser.parse_args(argv)
    try:
        heldout = list(read_sentences([args.heldout])) if args.heldout else None
        build_language_model(
            args.sources,
            args.output,
            min_word_count=args.min_word_count,
            min_count=args.min_count,
            build_binary=args.build_binary,
        )
        model = LanguageModel(args.output)
        print(f"wrote {model.signature}, {args.output.stat().st_size:,} bytes")
        if heldout is not None:
            found = model.perplexity(heldout)
            print(
                f"perplexity {found.all_tokens:.1f}; {found.known_tokens:.1f} without the "
                f"{found.unknown_share:.1%} of tokens that are unknown"
            )
    except BluepencilError as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
