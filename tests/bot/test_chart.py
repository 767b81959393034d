"""What the chronicle's picture shows, and where."""

import io
import re
from random import Random

import pytest
from PIL import Image

from bot.cards import chart, chart_axis
from rules.core.chronicle import Point, Story
from rules.core.readout import State
from tests.characters import VERA


@pytest.fixture
def written(monkeypatch):
    """The words on the pictures drawn."""
    words, text = [], chart._Canvas.text

    def spy(canvas, x, y, what, *args, **options):
        words.append(what)
        return text(canvas, x, y, what, *args, **options)

    monkeypatch.setattr(chart._Canvas, "text", spy)
    return words


def days_of(label):
    days = [int(day) for day in re.findall(r"\d+", label.replace(",", ""))] or [0]
    return range(0 if label.startswith("To") else days[0], days[-1] + 1)


def marked_sections(axis):
    """Each mark's day, and the label of the section that the whole mark stands in."""
    return [
        (span.point.day, section.label)
        for spans in axis.rows
        for span in spans
        for x in chart_axis.mark_centres(span)
        for section in axis.sections
        if section.left < x - 13 and x + 13 < section.right
    ]


@pytest.mark.parametrize("target", ["Vera", "party"])
async def test_after_night_then_pass_each_mark_stands_in_its_own_day(game, monkeypatch, target):
    axes, lay_out = [], chart_axis.lay_out
    monkeypatch.setattr(chart_axis, "lay_out", lambda *args: axes.append(lay_out(*args)) or axes[-1])
    await game.start("2d20", ana=VERA, bo="name:Ash stress:9")
    for _ in range(4):
        await game.play("/damage target:Vera amount:7", "/time night", "/time pass duration:6d")
    await game.gm(f"/chronicle target:{target}")
    found = [(day, list(days_of(label))) for day, label in marked_sections(axes[0])]
    assert found == [(day, [day]) for day in (1, 8, 15, 22)]


@pytest.mark.parametrize("seed", range(30))
def test_whatever_the_dates_each_mark_is_inside_a_section_that_names_its_day(seed):
    random, rows = Random(seed), []
    for _ in range(random.randint(1, 4)):
        day, points = random.choice([0, 1, 1, 40, 99_000]), []
        for number in sorted(random.sample(range(1000), random.choice([1, 5, 30, 400]))):
            marks = frozenset(random.sample(list(chart.MARKS), random.choice([0, 0, 0, 1, 3])))
            points.append(Point(day, [], State.DEAD, marks, number))
            day = max(0, day + random.choice([0] * 10 + [1, 1, 6, 300, -2]))
        rows.append(points)
    axis = chart_axis.lay_out(rows, 28, 692)
    found = marked_sections(axis)
    assert len(found) == sum(len(point.marks) for points in rows for point in points)
    assert all(day in days_of(label) for day, label in found)
    assert all(span.start <= span.end for spans in axis.rows for span in spans)
    canvas = chart._Canvas(1)
    assert all(canvas.width_of(label, chart.SMALL) < right - left for label, left, right in axis.sections)


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("Łukasz Sørensen", "2. Łukasz Sørensen"),
        ("Ζωή Дарья Nguyễn", "2. Ζωή Дарья Nguyễn"),
        ("Wanda of the Seven Little Hills", "2. Wanda of the Seven Little Hills"),
        ("Yuki 雪", "2."),
        ("Wolf 🐺", "2."),
        ("W" * 32, "2."),
    ],
)
async def test_a_name_is_drawn_whole_or_left_to_its_number(game, written, name, heading):
    await game.start("2d20", ana="name:Ash stress:9", bo=f"name:{name} stress:9")
    await game.play("/damage target:Ash amount:1")
    assert f"2. {name}" in await game.gm("/chronicle target:party")
    assert heading in written


@pytest.mark.parametrize("target", ["Vera", "party"])
async def test_with_nothing_to_show_there_is_no_chart(game, target):
    await game.start("2d20", ana=VERA, bo="name:Ash stress:9")
    await game.play("/time night")
    [message] = (await game.gm(f"/chronicle target:{target}")).messages
    assert (message.attachments, message.embeds[0].image.url) == ([], None)
    await game.play("/damage target:Vera amount:3")
    [message] = (await game.gm(f"/chronicle target:{target}")).messages
    assert "chronicle.png" in message.embeds[0].image.url


async def test_the_chart_stays_when_a_page_is_turned(game):
    await game.start("vim", ana="name:Iris vim:9 vigor:9 resist:9")
    await game.play(*(f"/lastingwound name:Scar {number} target:Iris" for number in range(1, 11)))
    [message] = (await game.ana.click(await game.ana("/chronicle"), "Next")).messages
    assert "chronicle.png" in message.embeds[0].image.url


@pytest.mark.parametrize(("kind", "label"), [("harm", "wound"), ("stress", "stress")])
async def test_the_legend_and_the_marks_are_of_the_kinds_present(game, written, kind, label):
    await game.start("2d20", ana=VERA)
    sheet = await game.sheet("Vera")
    points = [Point(1, sheet.tracks(), sheet.state, frozenset(marks), at) for at, marks in enumerate([[], [kind]])]
    picture = Image.open(io.BytesIO(chart.of_one(Story(points=points))))
    colours = {"#" + bytes(colour).hex() for _, colour in picture.crop((0, 60, 720, 100)).getcolors(10**6)}
    assert [name for name, mark in chart.MARKS.items() if mark.colour in colours] == [kind]
    assert {"wound", "stress", "fall", "down"} & set(written) == {label}
