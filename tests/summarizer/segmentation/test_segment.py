"""All sample text here is invented. A bar marks where a segment ends."""

import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.segmentation import segment
from summarizer.types import Segment

STORY = "The harbour reopened on Friday after a week of storms."
LONG_CLAUSE = "the council will repair " + "the old road, " * 14 + "and the bridge"


def texts(text):
    return [piece.text for piece in segment(text)]


def labelled(text):
    return [(piece.kind, piece.text) for piece in segment(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "Sen. Ada Voss met Dr. J. A. Okoro at 9 a.m. Monday.|They argued.",
        "Ex-Gov. Lind, R-Ga., left the U.S. Senate.|He lives in the U.K.|The move was quiet.",
        "It sold for $7. 2 million in May.|Sales rose 3. 5% after that.|Entry costs $7.|20 people came.",
        "The mill went to Zandor Kft. (Zandor Limited) after a vote.|It reopens in May.|(Nobody objected.)",
        'Coach J.P. "Skip" Ortiz resigned.|He left the U.S.|"Never" was his answer.',
        'The singer J.P. "The Big Skipper" Ortiz died.|He was 80.',
        "Some ports, e.g. Oslo, closed.|Smith v. The State was cited.",
        "She works at Norvik Inc.|Her firm is No. 3 in Fig. 2.|Was it?|No.|Rivals disagree.",
        "It sank at 10:00 a.m. New Zealand time.|We met at 9 p.m.|Okoro said time was short.",
        "It ended at 4:30 p.m.|Voss left by 6p.m. GMT.|At 7 p.m. Okoro arrived.",
        "Prices rose 3.5% in Jan. 2020.|25 shops closed.|eBay gained.",
        "He fought in World War I.|Okoro did not, and nor did I.|Voss did.",
        "He lives on Mill St.|The house is near St. Anne's.",
        "The work is done, Tech. Sgt. Ada Voss said.|She works in tech.|Okoro does not.",
        "She fell ill.|Doctors called the CIA.|Agents came.",
        "“We won.|It was hard,” she said.|“We go on.”|Fans cheered.",
        '"Why now?" Voss asked.|"Stop!" he cried.|"Who knows?"|The crowd left.',
        "\"He said, 'Go home.' \"|Nobody moved.",
        'Voss left.|" We will return," she said.',
        "Shares in Yahoo! Japan fell.|What a day!|Really?!|Yes.",
        "We waited ... Voss never came . . . and I left...|The end was near.",
        "The plan (it failed. Twice.) was dropped.|(Nobody cared.)|Work went on.",
        "THE U.S. AND CHINA SIGNED.|MR. VOSS LEFT THE U.K.|HE IS ILL.|TALKS GO ON.",
        '"WE WON." HE SAID.|"It is over." Voss added.|"Go."|Voss said nothing.',
        "He moved to Washington, D.C.|Voss stayed with Norvik Inc.|Lind said Norvik Bros. Films had failed.",
        "the ferry sank.|mr. voss swam.",
        "See Example.Com, ASP.NET or https://example.org/a.The for more.|A Ph.D. helps.",
        "The ferry sank .|Nobody was hurt .",
        "The pilot was drunk, Dy. SP Rao said.|Tpr. Lind and Sgts. Voss and Berg agreed.",
        "The pilot was drunk, Barr. Okoro claimed on Monday.|He lives in Oslo.|Voss said so.",
        "Ald. Voss cited s. 12 of the Act.|The calf weighed 70 lb. 4 oz. at birth.",
        "It is at www.example.org now.|The site Fans.Example.Org has more.",
    ],
)
def test_sentence_boundaries(marked):
    assert segment(marked.replace("|", " ")) == [Segment(text, 0) for text in marked.split("|")]


@pytest.mark.parametrize(
    "marked",
    [
        "The ferry sank.|Rescuers came in 2019.|They left Norway.|Voss stayed.",
        'It sank, she said.|"We swam."|Nobody drowned.',
        '"We are sorry."|The mayor left.|"It was awful," she said.',
        "“It sank.”|Why?|A rock.",
        "He left the U.S.|The trip was long.",
        "THE FERRY SANK.|THE CREW SWAM.",
        "It sank in a storm.|12 people swam to the UK.|Pilots told police.|NATO sent a tug.|O'Dowd left.",
        "It lost many clients.|Norvik.com gained some, as in fig.3 below.",
    ],
)
def test_a_missing_space_after_a_stop(marked):
    assert texts(marked.replace("|", "")) == marked.split("|")


@pytest.mark.parametrize(
    "dateline",
    [
        "LONDON (Reuters) - ",
        "(CNN)",
        "(CNN) ",
        "Port Vila, Vanuatu (CNN) -- ",
        "ST. PAUL, Minn. (AP) — ",
        "OSLO/NEW YORK, March 3 (Reuters) – ",
        "RIO DE JANEIRO — ",
        "LIMA—",
        "OSLO, Dec. 3, 2020 /PRNewswire/ -- ",
        "NEW DELHI: ",
        "Surat (Gujarat) [India], March 3 (ANI): ",
        "Pune, March 3: ",
        "Tromsø, Norway — ",
        "(The Harbour Gazette)",
    ],
)
def test_a_dateline_shares_its_sentences_paragraph(dateline):
    assert segment(dateline + STORY) == [Segment(dateline.strip(), 0, "dateline"), Segment(STORY, 0)]


@pytest.mark.parametrize(
    "text",
    [
        "The Associated Press (AP) reported the storm.",
        "Agence France-Presse (AFP) Director Ada Voss resigned.",
        "Norvik (NRVK) Chairman Jon Lind resigned.",
        "NASA - America's space agency - delayed the launch.",
        "Ada Voss — a pilot — resigned.",
        "Sources: the deal is off.",
        "By Friday the harbour was open.",
        "Sources said the harbour was open.",
        "Police close the harbour after storm",
        "-5 degrees was the low.",
        "Sponsored by Norvik, the race begins in May.",
    ],
)
def test_what_only_resembles_another_kind_is_a_sentence(text):
    assert labelled(text) == [("sentence", text)]


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("date", "Friday, March 6, 2020"),
        ("date", "Updated 14:05 GMT, 6 March 2020"),
        ("heading", "What happens next"),
        ("heading", "HARBOUR REOPENS"),
        ("heading", "## Is it safe?"),
        ("byline", "By Ada Voss and Jon Lind"),
        ("credit", "(Reporting by Ada Voss; Editing by Jon Lind)"),
        ("credit", "Sponsored by Norvik Shipping."),
        ("credit", "Ada Voss contributed to this report."),
        ("caption", "Boats at the quay. Image: Ada Voss."),
        ("caption", "A pilot steers the ferry Image: Ada Voss."),
        ("credit", "Ada Voss reported from Bergen, Norway."),
        ("caption", "FILE - Ada Voss steers the ferry in 2019."),
        ("notice", "Editor's note: This story tells of a drowning."),
        ("notice", "Correction: An earlier version named the wrong harbour."),
        ("notice", "This story originally appeared in The Harbour Gazette."),
        ("notice", "Sign up here to get the tides by email."),
        ("notice", "If you buy through our links, we may earn a commission."),
        ("link", "READ MORE: Why storms are worse"),
        ("list item", "• Fuel and food"),
        ("list item", "Voss (Oslo), Lind (Bergen), Okoro, Dahl, Berg (capt), Moe, Aas, Eide."),
        ("table row", "Port | Ships | Tonnes"),
        ("other script", "Порт снова открыт."),
        ("fragment", "finished third in the race."),
        ("symbols", "* * *"),
    ],
)
@pytest.mark.parametrize("gap", ["\n\n", "\r\n"])
def test_what_is_no_sentence_gets_its_kind(kind, line, gap):
    assert segment(gap.join([STORY, line, STORY])) == [
        Segment(STORY, 0),
        Segment(line, 1, kind),
        Segment(STORY, 2),
    ]


def test_list_markers_are_kept_apart_from_sentences():
    assert segment("Key points:\n1. Boats sank. Two were found.\n- fuel ran out,\n• Ports shut.") == [
        Segment("Key points:", 0, "fragment"),
        Segment("1.", 1, "list marker"),
        Segment("Boats sank.", 1),
        Segment("Two were found.", 1),
        Segment("- fuel ran out,", 2, "list item"),
        Segment("•", 3, "list marker"),
        Segment("Ports shut.", 3),
    ]


def test_a_statement_in_a_list_is_a_sentence_without_its_stop():
    pieces = segment("• The ferry ran aground at midnight\n• Fuel and food\n• All the crew were rescued")
    assert segment("• Best set: the barn designed by a local joiner\n• Fuel")[0].kind == "list item"
    assert [(piece.text, piece.kind) for piece in pieces if piece.kind != "list marker"] == [
        ("The ferry ran aground at midnight", "sentence"),
        ("• Fuel and food", "list item"),
        ("All the crew were rescued", "sentence"),
    ]


def test_a_bullet_in_the_middle_of_a_paragraph_is_no_part_of_its_sentence():
    assert labelled(f"{STORY} • Two boats sank. - Fuel ran out.")[1:] == [
        ("list marker", "•"),
        ("sentence", "Two boats sank."),
        ("sentence", "- Fuel ran out."),
    ]


def test_a_source_list_ends_where_prose_resumes():
    text = f'{STORY}\n\nSources\n\n* Ada Voss. "Port opens" — Gazette, May 2, 2020.\n\nCoast Radio\n\n{STORY}'
    assert [kind for kind, _ in labelled(text)] == ["sentence", "heading", "source", "source", "sentence"]


@pytest.mark.parametrize("end", ["...", " […]"])
def test_a_teaser_that_breaks_off_ends_in_a_fragment(end):
    assert labelled(f"{STORY} Voss said the port would{end}")[1] == (
        "fragment",
        f"Voss said the port would{end}",
    )


def test_prose_without_stops_is_no_heading():
    long = "The harbour reopened on Friday after a week of heavy storms"
    assert labelled(f"{long}\n\n{STORY}")[0] == ("sentence", long)
    assert {kind for kind, _ in labelled("The ferry sank at dawn\nNobody was hurt")} == {"sentence"}


def test_an_indent_begins_a_paragraph_in_wrapped_text():
    text = "  The harbour reopened on Friday after a\nweek of storms that sank three boats.\n  Voss was glad."
    assert [piece.paragraph for piece in segment(text)] == [0, 1]


def test_a_heading_with_a_scrapers_spaced_stop():
    kinds = [kind for kind, _ in labelled(f"{STORY} Storms through the years . {STORY}")]
    assert kinds == ["sentence", "heading", "sentence"]


@pytest.mark.parametrize("width", [36, 45, 60, 72, 80, 100])
@pytest.mark.parametrize("case", [str, str.upper])
def test_hard_wrapping_changes_nothing(width, case):
    paragraphs = [
        "Harbour reopens",
        "Mayor Ada Voss told Sen. Jon Lind on Friday that the North Quay - shut since May - would take 12 "
        'ships a day. "We are ready," Voss said. The Coast Guard disagreed, and so did Norvik Shipping.',
        "Work on the South Quay starts in June and should end by Christmas, Harbour Master Eli Dahl said.",
    ]
    wrapped = "\n\n".join(textwrap.fill(case(paragraph), width) for paragraph in paragraphs)
    assert segment(wrapped) == segment(case("\n\n".join(paragraphs)))


def test_a_sentence_broken_by_a_blank_line_or_at_a_hyphen_is_joined():
    assert texts("The well-\nknown pilot Ada Voss\n\nwon the race.") == [
        "The well-known pilot Ada Voss won the race."
    ]


def test_invisible_characters_go_and_white_space_is_folded():
    assert texts("\ufeffThe har\u00adbour\u00a0\t re\u200bopened\x00today.") == [
        "The harbour reopened today."
    ]
    assert texts("\x1b[1;32mIt sank.\x1b[0m") == ["It sank."]
    assert segment(" \n\u200b\n") == []


@pytest.mark.parametrize(
    ("left", "right", "is_split"),
    [
        (f"Next year {LONG_CLAUSE};", f"{LONG_CLAUSE}.", True),
        (f"Next year {LONG_CLAUSE},", f"but we doubt {LONG_CLAUSE}.", True),
        ("Boats sank;", "the port was shut.", False),
        (f"Next year {LONG_CLAUSE};", f"a school damaged by {'fire, ' * 30}and rain.", False),
        (f"If {LONG_CLAUSE};", f"{LONG_CLAUSE}.", False),
        (f"He claimed {LONG_CLAUSE},", f"and he doubts {LONG_CLAUSE}.", False),
        (f"It is late ({LONG_CLAUSE};", f"{LONG_CLAUSE}).", False),
    ],
)
def test_only_a_long_sentence_splits_and_only_into_parts_that_stand_alone(left, right, is_split):
    assert texts(f"{left} {right}") == ([left, right] if is_split else [f"{left} {right}"])


def assert_nothing_is_lost(text):
    pieces = segment(text)
    assert "".join("".join(piece.text.split()) for piece in pieces) == "".join(text.split())
    assert all(piece.text and piece.text == " ".join(piece.text.split()) for piece in pieces)
    numbers = [piece.paragraph for piece in pieces]
    assert numbers == sorted(numbers)
    assert set(numbers) == set(range(len(set(numbers))))


PARTS = [
    *" \n\n .!?…\"'“”()[]-—•;:,|",
    "Mr.",
    "U.S.",
    "The",
    "a",
    "I",
    "1.",
    "(CNN)",
    "OSLO",
    "ran",
    "p.m.",
    "é",
]


@given(st.lists(st.sampled_from(PARTS), max_size=40), st.sampled_from(["", " "]))
def test_no_character_is_lost(parts, glue):
    assert_nothing_is_lost(glue.join(parts))


@pytest.mark.parametrize("unit", [".", "a", "A.", "( ", '" ', "Ab, ", "a\n", "it is; ", ". ) "])
def test_pathological_text_is_survived(unit):
    assert_nothing_is_lost(unit * 20_000)


def test_real_articles_lose_nothing(shared):
    for line in (shared / "corpora/articles/train.jsonl").read_text().splitlines()[:60]:
        text = json.loads(line)["text"]
        assert [char for char in " ".join(texts(text)) if char.isalnum()] == [c for c in text if c.isalnum()]


@pytest.mark.parametrize(
    ("tag", "kind"),
    [
        ("[1][2]", "footnote"),
        ("¹", "footnote"),
        (" https://example.org/a", "link"),
        (" www.example.org", "link"),
    ],
)
def test_what_follows_a_stop_is_part_of_neither_sentence(tag, kind):
    assert labelled(f"{STORY}{tag} {STORY}{tag}") == [("sentence", STORY), (kind, tag.strip())] * 2


def test_a_quotation_gets_its_space_after_a_colon():
    assert texts("She said:'We won.'") == ["She said: 'We won.'"]


def test_a_long_line_before_a_byline_is_a_headline():
    line = "Mayor says the old bridge will close for urgent repairs in June"
    assert labelled(f"{line}\nBy Ada Voss\n{STORY}")[0] == ("heading", line)
    assert labelled(f"{line}\n\n{STORY}")[0] == ("sentence", line)
