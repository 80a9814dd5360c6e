from hypothesis import given, settings
from hypothesis import strategies as st

from compressor.parsing.conversion import Node, convert

PHRASES = [
    "be/VBZ", "say/VBD", "as/RB well/RB as/IN", "in/IN order/NN to/TO", "because/IN of/IN",
    "so/IN that/IN", "$/$ 5/CD", "5/CD per/IN cent/NN", "Mr/NNP Ann/NNP Lee/NNP", ",/,", '"/``', "'/POS",
    "it/PRP", "there/EX", "and/CC", "-/SYM", "dog/NN", "more/JJR than/IN",
]  # fmt: skip
LABELS = [
    "prep", "pobj", "pcomp", "conj", "cc", "attr", "ccomp", "xcomp", "nsubj", "dobj", "mark", "aux",
    "quantmod", "compound", "nmod", "punct", "advmod", "acl", "expl", "agent", "dep",
]  # fmt: skip


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PHRASES), min_size=1, max_size=4), st.randoms(use_true_random=False))
def test_even_a_senseless_forest_becomes_one_tree(phrases, random):
    tagged = [item.split("/") for item in " ".join(phrases).split()]
    nodes = [Node(at, word, word, "X", tag, "ROOT") for at, (word, tag) in enumerate(tagged)]
    order = random.sample(nodes, len(nodes))
    for place, node in enumerate(order):
        if head := random.choice([None, *order[:place] * 3]):
            node.attach(head, random.choice(LABELS))

    convert(nodes, ())

    reached = [node for node in nodes if node.head is None]
    assert [node.label for node in reached] == ["root"]
    for node in reached:
        reached.extend(node.children)
    assert sorted(node.index for node in reached) == list(range(len(nodes)))
    assert not {node.label for node in nodes} & {"prep", "pobj", "pcomp", "attr", "dobj", "predicate", "ROOT"}
