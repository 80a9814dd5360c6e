import gzip
import hashlib
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from compressor.syntax import ROOT


@pytest.fixture(scope="session")
def check_tree():
    """Assert all that `Sentence` promises."""

    def check(sentence, text):
        tokens = sentence.tokens
        assert sentence.text == text
        assert "".join("".join(token.text for token in tokens).split()) == "".join(text.split())
        assert all(token.text.strip() and token.text == text[token.start : token.end] for token in tokens)
        assert all(token.lemma and token.upos and token.xpos and token.deprel for token in tokens)
        assert [token.deprel for token in tokens if token.head == ROOT or token.deprel == "root"] == ["root"]
        assert sentence.subtrees[sentence.root] == tuple(range(len(tokens)))

    return check


@pytest.fixture
def site(tmp_path):
    """A web server on loopback. `folder` is what it serves, and `requests` what it was asked for."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            server.requests.append(self.path)

    folder = tmp_path / "site"
    folder.mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.folder, server.requests, server.url = folder, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def tiny_stanza(shared, tmp_path_factory):
    """A folder with a real Stanza model, trained for seconds on a little of EWT."""
    from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer
    from stanza.utils.datasets import prepare_tokenizer_data

    work, folder = tmp_path_factory.mktemp("ewt"), tmp_path_factory.mktemp("stanza")
    with gzip.open(shared / "corpora/treebanks/en_ewt-ud-train.conllu.gz", "rt", encoding="utf-8") as stream:
        blocks = [block for block in stream.read().split("\n\n") if 6 < block.count("\n") < 16]
    blocks = [block for block in blocks if "n't\t" in block][:100] + blocks[::20]
    for name, part in (("train", blocks), ("dev", blocks[::20])):
        lines = "\n".join(part).splitlines()
        text = " ".join(line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
        (work / f"{name}.txt").write_text(text + "\n\n", encoding="utf-8")
        (work / f"{name}.conllu").write_text("\n\n".join(part) + "\n\n", encoding="utf-8")
        files = [f"{work}/{name}.{ending}" for ending in ("txt", "conllu", "labels", "json")]
        prepare_tokenizer_data.main([*files[:2], "-o", files[2], "-m", files[3]])

    def train(module, processor, options):
        common = f"--shorthand en_tiny --seed 1 --cpu --save_dir {folder}/en/{processor} --save_name tiny.pt"
        module.main(f"{common} {options}".split())

    data = f"--train_file {work}/train.conllu --eval_file {work}/dev.conllu --output_file {work}/out.conllu"
    network = (
        f"{data} --lang en --no_pretrain --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32 --num_layers 1 "
        "--word_emb_dim 32 --tag_emb_dim 16 --word_cutoff 1 --dropout 0 --word_dropout 0.05 --lr 0.02 "
        "--max_steps 80 --eval_interval 80 --no_second_optim --augment_nopunct 0"
    )
    train(
        tokenizer,
        "tokenize",
        f"--lang en --txt_file {work}/train.txt --label_file {work}/train.labels "
        f"--mwt_json_file {work}/train.json --dev_txt_file {work}/dev.txt "
        f"--dev_label_file {work}/dev.labels --dev_conll_gold {work}/dev.conllu "
        f"--conll_file {work}/out.conllu --emb_dim 16 --hidden_dim 16 --max_seqlen 100 --batch_size 8 "
        "--dropout 0 --unit_dropout 0 --feat_unit_dropout 0 --lr0 0.02 --steps 120 --eval_steps 120",
    )
    train(mwt_expander, "mwt", f"{data} --lang en --gold_file {work}/dev.conllu --dict_only")
    train(tagger, "pos", f"{network} --composite_deep_biaff_hidden_dim 8 --batch_size 32")
    train(lemmatizer, "lemma", f"{data} --dict_only")
    train(parser, "depparse", f"{network} --batch_size 300 --no_checkpoint")

    models = {path.parent.name: path for path in folder.glob("en/*/tiny.pt")}
    index = {
        name: {"tiny": {"md5": hashlib.md5(path.read_bytes()).hexdigest()}} for name, path in models.items()
    }
    index["packages"] = {"default": dict.fromkeys(models, "tiny")}
    (folder / "resources.json").write_text(json.dumps({"en": index}))
    return folder
