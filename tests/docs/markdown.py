"""Reads a page: its fenced blocks with their markers, and the prose between them."""
import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MARKERS = ("not run", "checked by", "from", "file", "given", "output of", "exits")


class Mistake(Exception):
    def __init__(self, line: int, message: str):
        super().__init__(message)
        self.line = line


@dataclass
class Block:
    line: int
    language: str
    markers: dict[str, str]
    text: str = ""


@dataclass
class Page:
    path: Path
    blocks: list[Block] = field(default_factory=list)
    prose: list[tuple[int, str]] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)

    def note(self, line: int, message: str) -> None:
        self.mistakes.append(Mistake(line, message))


def read_page(path: Path) -> Page:
    page = Page(path)
    markers: dict[str, str] = {}
    lines = enumerate(path.read_text("utf-8").splitlines(), start=1)
    for number, line in lines:
        if fence := re.fullmatch(r"( *)(```+|~~~+)(\w*).*", line):
            block = Block(number, fence[3], markers)
            for _, inner in lines:
                if inner.strip() == fence[2]:
                    break
                block.text += inner.removeprefix(fence[1]) + "\n"
            else:
                page.note(number, "this block has no end")
            page.blocks.append(block)
            markers = {}
        elif marker := re.fullmatch(r" *<!-- ([a-z ]+):(.*)-->", line):
            if marker[1] not in MARKERS or marker[1] in markers or not marker[2].strip():
                page.note(number, f"expected, once each and with a value: {', '.join(MARKERS)}")
            markers[marker[1]] = marker[2].strip()
        else:
            if markers:
                page.note(number - 1, "a marker must be directly above a block")
            markers = {}
            page.prose.append((number, line))
    return page


def code_spans(page: Page) -> list[tuple[int, str]]:
    return [(number, span) for number, line in page.prose for span in re.findall(r"`([^`]+)`", line)]


def shows(shown: str, actual: str, is_whole: bool) -> bool:
    """Whether `actual` has the lines of `shown`, in which `...` stands for anything."""
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else
        ".*".join(map(re.escape, line.rstrip().split("..."))) + " *\n"
        for line in shown.splitlines())
    if actual and not actual.endswith("\n"):
        actual += "\n"
    return bool(re.fullmatch(pattern, actual) if is_whole else re.search("(?m)^" + pattern, actual))
