"""Links, anchors, and the paths of the repository that a page names."""
import re
from functools import cache
from pathlib import Path

from markdown import ROOT, Page, code_spans, read_page

SOURCE_PATH = re.compile(r"(?<![\w./<-])(?:sim|proto|db|server|tools|tests|docs)/[\w./*~-]*")
# What a build makes, and words in capitals, which are for the reader to fill in.
NOT_IN_GIT = re.compile(r"/(dist|node_modules)\b|\.tgz$|\b(?!README)[A-Z]+\b")


@cache
def anchors_of(path: Path) -> set[str]:
    """As GitHub makes them."""
    anchors: set[str] = set()
    for _, line in read_page(path).prose:
        if heading := re.fullmatch(r"#+ (.*)", line):
            anchor = slug = re.sub(r"[^\w -]", "", heading[1].lower()).replace(" ", "-")
            repeats = 0
            while anchor in anchors:
                repeats += 1
                anchor = f"{slug}-{repeats}"
            anchors.add(anchor)
    return anchors


def links_of(page: Page) -> list[tuple[int, Path, str]]:
    """The line, file and anchor of each link that stays in the repository."""
    links = []
    for number, line in page.prose:
        for target in re.findall(r"\]\(([^)]*)\)", re.sub(r"`[^`]*`", "", line)):
            if not re.match(r"[a-z]+:", target):
                name, _, anchor = target.partition("#")
                links.append((number, (page.path.parent / name).resolve() if name else page.path, anchor))
    return links


def check_links(page: Page) -> int:
    links = links_of(page)
    for number, path, anchor in links:
        if not path.exists():
            page.note(number, f"a link leads to {path}, which does not exist")
        elif anchor and anchor not in anchors_of(path):
            page.note(number, f"{path.name} has no heading for #{anchor}")
    return len(links)


def check_paths(page: Page) -> None:
    scripts = [(block.line, block.text) for block in page.blocks if block.language == "sh"]
    for number, text in code_spans(page) + scripts:
        for path in SOURCE_PATH.findall(text):
            if not NOT_IN_GIT.search(path) and not any(ROOT.glob(path.rstrip("./"))):
                page.note(number, f"the repository has no {path}")


def check_contents(readme: Page) -> None:
    linked = {path for _, path, _ in links_of(readme)}
    for path in sorted(set(ROOT.glob("docs/*.md")) - linked):
        readme.note(len(readme.prose), f"nothing links to docs/{path.name}")
