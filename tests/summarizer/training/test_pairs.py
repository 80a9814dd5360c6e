import gzip
import json

import pytest

from compressor.errors import InputError
from compressor.metrics import kept_tokens
from summarizer.training.corpus import Item, read_corpus
from summarizer.training.pairs import read_pairs
from summarizer.training.trainer import hold_out

SOURCE, SHORT = '"We won," the café owner said.', '"We won."'
QUOTED = '"""We won,"" the café owner said."', '"""We won."""'
ROW = json.dumps({"source": SOURCE, "compression": SHORT})
FILES = {
    "a.jsonl": f"\n{ROW}\n".encode(),
    "a.jsonl.gz": gzip.compress(ROW.encode()),
    "no-suffix": ROW.encode("utf-8-sig"),
    "publisher.jsonl": json.dumps(
        {"source": "A wire", "text": SOURCE, "references": [SHORT], "output": "We"}
    ).encode(),
    "bare.tsv": f"{SOURCE}\t{SHORT}\n".encode(),
    "quoted.tsv": ("Sentence\tTarget\n" + "\t".join(QUOTED)).encode("utf-16"),
    "bare.csv": ",".join(QUOTED).encode(),
    "titled.csv": f"Our edits\r\n\r\nCompression;Source\r\n{QUOTED[1]};{QUOTED[0]}\r\n;\r\n".encode(
        "utf-8-sig"
    ),
}


def written(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return tmp_path / name


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_pair(tmp_path, name):
    (pair,), faults = read_pairs(written(tmp_path, name, FILES[name]))
    assert (pair.source, [text for _, text in pair.compressions], faults) == (SOURCE, [SHORT], [])


def test_a_quotation_that_spans_rows_of_tsv_swallows_none(tmp_path):
    rows = '"We won easily.\t"We won.\nThey lost badly."\tThey lost."\nHe said "go"\t"go"\n'
    pairs, _ = read_pairs(written(tmp_path, "a.tsv", rows))
    assert [pair.compressions for pair in pairs] == [
        ((1, '"We won.'),),
        ((2, 'They lost."'),),
        ((3, '"go"'),),
    ]


def test_references_gather_from_columns_and_rows(tmp_path):
    rows = "source,compression,compression\na b c,a,b\nd e,d,\na b c,c\n"
    first, second = read_pairs(written(tmp_path, "a.csv", rows), tokenized=True)[0]
    assert first.compressions == ((2, ("a",)), (2, ("b",)), (4, ("c",)))
    assert (second.source, second.doc) == (("d", "e"), "line 3")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", '{"source": "a"', "not JSON"),
        ("a.jsonl", "3", "not a JSON object"),
        ("a.jsonl", '{"compression": "a"}', "no sentence"),
        ("a.jsonl", '{"source": "a", "references": []}', "no compression"),
        ("a.jsonl", '{"tokens": ["a", 1], "compression": "a"}', '"tokens" must be'),
        ("a.jsonl", '{"source": "\\ud800", "compression": "a"}', "not valid Unicode"),
        ("a.csv", "a, b, c", "3 cells"),
        ("a.csv", '"a b,a', "quote is stray"),
    ],
)
def test_a_bad_row_costs_only_itself(tmp_path, name, content, cause):
    good = ROW if name == "a.jsonl" else "x y,x"
    pairs, (fault,) = read_pairs(written(tmp_path, name, f"{good}\n{content}\n{good}\n"))
    assert (fault.line, [line for line, _ in pairs[0].compressions]) == (2, [1, 3])
    assert cause in fault.cause


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.tsv", "a b\ta\ncafé b\tcafé".encode("cp1252"), "line 2: this is not UTF-8"),
        ("a.csv", "id,long,short\n1,a b,a", "needs a header"),
        ("a.csv", "doc,compression\n1,a", "needs a header"),
        ("a.json", f"[{ROW}]", "JSON array"),
        ("a.gz", gzip.compress(ROW.encode(), mtime=0)[:-9], "ended before"),
        ("a.tsv", "", "no usable pair"),
    ],
)
def test_an_unusable_file_is_named(tmp_path, parser, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read_corpus(written(tmp_path, name, content), parser)


def test_raw_pairs_are_aligned_and_the_others_reported_by_line(tmp_path, parser, caplog):
    rows = "Today, an old ferry didn't sail.\tA ferry didn't sail\nThe firm shut.\tThe firm closed.\n"
    path = written(tmp_path, "a.tsv", rows)
    (item,) = read_corpus(path, parser)
    assert kept_tokens(item.source.sentence, item.references[0]) == ["an", "ferry", "did", "n't", "sail", "."]
    assert "a.tsv, line 2: the compression is no pure deletion: 'closed.' is not in the source" in caplog.text
    with pytest.raises(InputError, match="1 of the pairs"):
        read_corpus(path, parser, strict=True)


@pytest.mark.parametrize("sizes", [[10] * 10, [90, 5, 5], [50, 50], [1] * 3])
@pytest.mark.parametrize("share", [0.1, 0.9])
def test_whole_documents_are_held_out(sizes, share):
    items = [Item(f"{doc}.{at}", str(doc), None, ()) for doc, size in enumerate(sizes) for at in range(size)]
    kept, heldout = hold_out(items, share, seed=0)
    assert kept and heldout and len(kept) + len(heldout) == len(items)
    assert not {item.doc for item in kept} & {item.doc for item in heldout}
    assert len(heldout) == round(100 * share) or sizes != [10] * 10
