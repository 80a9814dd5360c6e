import re

import pytest

from compressor.enclosures import enclosures_of
from compressor.surface import render


def shortened(parser, *marked, paragraphs=()):
    """The sentences without the words between < and >."""
    sentences = parser.parse([re.sub("[<>]", "", text) for text in marked])
    texts = []
    for text, sentence, enclosures in zip(
        marked, sentences, enclosures_of(sentences, paragraphs), strict=True
    ):
        cuts = [
            range(found.start() - 2 * number, found.end() - 2 * number - 2)
            for number, found in enumerate(re.finditer("<.*?>", text))
        ]
        keep = [not any(token.start in cut for cut in cuts) for token in sentence.tokens]
        texts.append(render(sentence, keep, enclosures))
    return " ".join(texts)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("<On Monday,> the firm's <old> plant didn't open.", "The firm's plant didn't open."),
        ("<Then> iPhones sold out.", "iPhones sold out."),
        ("<Minister> al-Amin spoke.", "Al-Amin spoke."),
        ("It cost <about> $4.50<, or so>.", "It cost $4.50."),
        ("It was an <old> bridge.", "It was a bridge."),
        ("It was a <very> old bridge.", "It was an old bridge."),
        ('She called it a "<grave> abuse of power".', 'She called it an "abuse of power".'),
        ("He showed an “<arrogant> contempt for the law”.", "He showed a “contempt for the law”."),
        ("It took a <full> hour.", "It took an hour."),
        ("She joined an <old> union.", "She joined a union."),
        ("She met a <senior> FBI agent.", "She met an FBI agent."),
        ("She met an <elderly> U.S. agent.", "She met a U.S. agent."),
        ("She met an <elderly> NATO envoy.", "She met a NATO envoy."),
        ("It was a <huge> 80-metre wave.", "It was an 80-metre wave."),
        ("It was an <enormous> 110-metre wave.", "It was a 110-metre wave."),
        ("A <rare> owl nested there.", "An owl nested there."),
        ("He moved to the U.S. <last year>.", "He moved to the U.S."),
        ("He found work <in the U.S.>", "He found work."),
        ("The mayor, <a sailor>, spoke<.>", "The mayor, spoke."),
        ("<Later>, the mayor spoke, <smiling>.", "The mayor spoke."),
        ("The fee (<now> $5) rose.", "The fee ($5) rose."),
        ('She left<, saying "no>.<">', "She left."),
        ('She left<, asking "why>?<">', "She left."),
        ('"We will <surely> win," she said.', '"We will … win," she said.'),
        ('"We tried ... <and then> we won," she said.', '"We tried ... we won," she said.'),
        ("“<But> we will win <in the end>,” she said <later>.", "“We will win,” she said."),
        ('"It cost <about> $5 each," she said.', '"It cost … $5 each," she said.'),
        ("She said 'we will <surely> win' at a <big> dinner.", "She said 'we will … win' at a dinner."),
        ("The players' <annual> dinner was in the <early> '90s.", "The players' dinner was in the '90s."),
        ("IT WAS A <REALLY> EASY WIN.", "IT WAS AN EASY WIN."),
        ("HE HAD A <VERY> UGLY FALL.", "HE HAD AN UGLY FALL."),
        ("SHE MET A <SENIOR> FBI AGENT.", "SHE MET AN FBI AGENT."),
        ("SHE MET AN <OLD> SAILOR.", "SHE MET A SAILOR."),
        ("He added: “<Of course,> the club will appeal.”", "He added: “The club will appeal.”"),
        ("Voss said, '<Sadly,> it sank.'", "Voss said, 'It sank.'"),
        ("Voss: <Well,> we had a good year.", "Voss: We had a good year."),
        ("He gave one reason: <mostly> the cost.", "He gave one reason: the cost."),
        ('She called it "<Carrow> harbour at its worst".', 'She called it "harbour at its worst".'),
        ("“They say, ‘It is bad <for us>,’ and leave.”", "“They say, ‘It is bad …,’ and leave.”"),
        ('Hull got 6" of <wet> snow and York 10" of rain.', 'Hull got 6" of snow and York 10" of rain.'),
        ('"I bought a 55" <colour> set," he said.', '"I bought a 55" … set," he said.'),
        ('"I left in 1990" he <later> said.', '"I left in 1990" he said.'),
        ("``We <really> won,'' he <later> said.", "``We … won,'' he said."),
        ("„We <really> won,“ he <later> said.", "„We … won,“ he said."),
        ("„We <really> won“, he said <later>.", "„We … won“, he said."),
        ('"The plan," Voss said, "<sadly,> will fail."', '"The plan," Voss said, "… will fail."'),
        ('"The plan <we made>," Voss said, "will fail."', '"The plan …," Voss said, "will fail."'),
        ("It cut the `force` flag from its <old> tool.", "It cut the `force` flag from its tool."),
        ("She <also> called it ‘a <very> bad deal.”", "She called it ‘a … bad deal.”"),
        ("It <then> hid the ”Harbour News” page.", "It hid the ”Harbour News” page."),
        ("It opens 'til <late on> Monday at the nurses' home.", "It opens 'til Monday at the nurses' home."),
        ("He spoke of 'lost years' in a <long> speech.", "He spoke of 'lost years' in a speech."),
    ],
)  # fmt: skip
def test_surface(parser, marked, expected):
    assert shortened(parser, marked) == expected


def test_cuts_show_throughout_a_quotation_of_several_sentences(parser):
    text = shortened(
        parser,
        '"We lost <on Sunday>.',
        "<But> the team played <very> well.",
        'We will win <next time>," she said.',
        "She <then> left.",
    )
    assert text == '"We lost …. … The team played … well. We will win," she said. She left.'


def test_cuts_show_throughout_a_long_statement(parser):
    text = shortened(parser, '"We lost.', *["We tried <very> hard."] * 15, 'We will win," she said.')
    assert text.count("We tried … hard.") == 15


def test_a_forgotten_closing_mark_does_not_make_the_rest_a_quotation(parser):
    text = shortened(parser, 'She said "we lost.', "She <then> left.", 'He called it "a shame".')
    assert text == 'She said "we lost. She left. He called it "a shame".'


@pytest.mark.parametrize("marks", ["‘’", "''"])
def test_a_plural_possessive_does_not_end_a_quotation(parser, marks):
    first, last = f"{marks[0]}I love the boys{marks[1]} attitude.", f"We won,{marks[1]} he said."
    assert shortened(parser, first, "They worked <very> hard.", last) == f"{first} They worked … hard. {last}"


def test_a_quotation_that_ends_in_a_plural_does_not_take_in_the_next(parser):
    texts = "He spoke of 'lost years' on Monday.", "He <then> left.", "'It is over,' he said."
    assert "He left." in shortened(parser, *texts)


@pytest.mark.parametrize(
    ("first", "last", "paragraphs"),
    [
        ("“We are sad.", "We ask for quiet.”", (0, 1, 2)),
        ("'We are sad.", "We ask for quiet,' they said.", (0, 1, 2)),
        ("'We are sad.", "'We ask for quiet,' they said.", (0, 0, 1)),
    ],
)
def test_a_quotation_runs_over_paragraphs(parser, first, last, paragraphs):
    text = shortened(parser, first, "He was a <very> kind man.", last, paragraphs=paragraphs)
    assert text == f"{first} He was a … kind man. {last}"


def test_a_cut_shows_at_the_start_of_a_quotations_later_paragraph(parser):
    text = shortened(parser, '"We will help.', '"<Sadly,> it will take time," she said.', paragraphs=(0, 1))
    assert text == '"We will help. "… It will take time," she said.'


def test_a_forgotten_closing_mark_ends_with_its_paragraph(parser):
    texts = '"We are sad.', "He was a <very> kind man.", '"We ask for quiet," they said.'
    assert "He was a kind man." in shortened(parser, *texts, paragraphs=(0, 1, 2))
