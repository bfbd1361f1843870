"""Checks the README and docs/ against a build: blocks, commands, flags, links and paths."""
import argparse
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import links
from blocks import Reader
from frames import Frames
from markdown import ROOT, Mistake, Page, read_page
from terminal import Terminal, find_isolation, ports_in_use
from usage import Usage

PAGES_AT_ONCE = 8


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/docs/run", description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds the program")
    parser.add_argument("pages", type=Path, nargs="*", help="only these (default: all)")
    parser.add_argument("--verbose", action="store_true", help="list the blocks that are not run")
    arguments = parser.parse_args()
    if not (arguments.build / "formshift").is_file():
        parser.error(f"there is no program {arguments.build / 'formshift'}")
    for page in arguments.pages:
        if not page.is_file():
            parser.error(f"there is no page {page}")
    return arguments


def follow(page: Page, build: Path, frames: Frames, isolation: list[str]) -> list[str]:
    """Gives the kind of each check. It stops at a failure, since later blocks build on earlier ones."""
    kinds: list[str] = []
    if not page.blocks:
        return kinds
    try:
        if not isolation and (taken := ports_in_use()):
            raise Mistake(1, f"something else holds the port {taken[0]}, so this page cannot be followed")
        with TemporaryDirectory() as scratch, closing(Terminal(Path(scratch), build, isolation)) as terminal:
            reader = Reader(page, terminal, frames, build)
            for block in page.blocks:
                kinds.append(reader.check(block))
            terminal.run(page.blocks[-1].line, "ctrl_c")
    except Mistake as mistake:
        page.mistakes.append(mistake)
    return kinds


def text_of_scripts() -> str:
    """The project's other programs, whose flags the manual names too."""
    paths = [*ROOT.glob("tools/bench/suite/*.py"), *ROOT.glob("tests/simulation/*.c"),
             *ROOT.glob("tests/docs/*.py"), *ROOT.glob("proto/js/scripts/*.js")]
    return "".join(path.read_text("utf-8") for path in paths)


def main() -> int:
    arguments = parse_arguments()
    started = time.monotonic()
    build = arguments.build.resolve()
    paths = arguments.pages or [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    pages = [read_page(path.resolve()) for path in paths]
    usage, frames, scripts = Usage(build / "formshift"), Frames(build / "formshift"), text_of_scripts()
    link_count = sum(links.check_links(page) for page in pages)
    for page in pages:
        links.check_paths(page)
        usage.check(page)
        usage.check_lone_flags(page, scripts + "".join(block.text for block in page.blocks))
        if page.path == ROOT / "README.md":
            links.check_contents(page)

    isolation = find_isolation()
    if not isolation:
        print("No private network is allowed here, so pages take turns on the default ports.", file=sys.stderr)
    with ThreadPoolExecutor(PAGES_AT_ONCE if isolation else 1) as pool:
        kinds = Counter(sum(pool.map(lambda page: follow(page, build, frames, isolation), pages), []))

    faults = usage.faults_of_examples()
    for page in pages:
        name = page.path.relative_to(ROOT) if page.path.is_relative_to(ROOT) else page.path
        faults += [f"{name}:{mistake.line}: {mistake}" for mistake in page.mistakes]
        for block in page.blocks:
            if arguments.verbose and "not run" in block.markers:
                print(f"{name}:{block.line}: not run: {block.markers['not run']}")
    for fault in faults:
        print(fault.rstrip().replace("\n", "\n    "), file=sys.stderr)
    print(f"{len(pages)} pages, {link_count} links and {sum(kinds.values())} blocks in "
          f"{time.monotonic() - started:.0f} s: {', '.join(f'{n} {kind}' for kind, n in kinds.most_common())}.")
    if faults:
        print(f"Mistakes in the manual: {len(faults)}. tests/docs/README.md explains the checks.", file=sys.stderr)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
