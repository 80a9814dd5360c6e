"""Times the trigram scores: python benchmarks/language_model.py ROWS.jsonl, each row having `tokens`."""

import json
import sys
import time
from pathlib import Path

from compressor.language_model import LanguageModel


def main(path: Path) -> None:
    sentences = [json.loads(line)["tokens"] for line in path.read_text(encoding="utf-8").splitlines()]
    started = time.process_time()
    model = LanguageModel()
    loaded = time.process_time()
    for tokens in sentences:
        model.trigram_log_probs(tokens)
    each = (time.process_time() - loaded) / len(sentences)
    length = sum(map(len, sentences)) / len(sentences)
    print(f"load {(loaded - started) * 1e3:.0f} ms; {each * 1e3:.1f} ms a sentence of {length:.0f} tokens")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
