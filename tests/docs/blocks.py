"""Checks a page's blocks in order, each by its markers or else its language."""
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from frames import Frames, shape_of, values_in
from markdown import ROOT, Block, Mistake, Page, shows
from terminal import Terminal, statements_of

C_CONTEXT = """
#include <stdio.h>
#include <string.h>
extern struct fs_client *client;
"""
C_DEFINITION = re.compile(r"(?m)^\w[^;=\n]*\w\([^;]*\)\s*\{")
C_KEYWORD = re.compile(r"(if|for|while|switch)\b")


def unindented(text: str) -> str:
    return re.sub(r"(?m)^ +", "", text)


class Reader:
    def __init__(self, page: Page, terminal: Terminal, frames: Frames, build: Path):
        self.page = page
        self.terminal = terminal
        self.frames = frames
        self.build = build
        self.printed = ""

    def check(self, block: Block) -> str:
        """Gives the kind of check that it had."""
        markers = block.markers
        if "given" in markers:
            self.terminal.run(block.line, markers["given"])
        if "file" in markers:
            self.save(block, self.terminal.folder / markers["file"])
        if "not run" in markers:
            if block.language == "sh":
                list(statements_of(block.text, block.line + 1))
            return "not run"
        if "checked by" in markers:
            if self.page.path.name not in self.source(block, "checked by"):
                raise Mistake(block.line, f"{markers['checked by']} does not read this page")
            return "left to other tests"
        if "from" in markers:
            if not shows(unindented(block.text), unindented(self.source(block, "from")), is_whole=False):
                raise Mistake(block.line, f"this is not in {markers['from']}")
            return "excerpts"
        if "output of" in markers:
            self.printed = self.terminal.type(block.line, markers["output of"], self.status(block))
        checker = getattr(self, f"check_{block.language}", None)
        if not checker:
            raise Mistake(block.line, f"nothing checks a block of `{block.language}`, so it needs a marker")
        checker(block)
        return block.language

    def source(self, block: Block, marker: str) -> str:
        path = ROOT / block.markers[marker]
        if not path.is_file():
            raise Mistake(block.line, f"the repository has no {block.markers[marker]}")
        return path.read_text("utf-8")

    def status(self, block: Block) -> int:
        return int(block.markers.get("exits", 0))

    def save(self, block: Block, path: Path, text: str = "") -> Path:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text or block.text, "utf-8")
        return path

    def file_of(self, block: Block, name: str, text: str = "") -> Path:
        """The file that the block's marker names, or else a new one out of the page's sight."""
        if "file" in block.markers:
            return self.terminal.folder / block.markers["file"]
        return self.save(block, self.terminal.scratch / f"block{block.line}" / name, text)

    def compare(self, line: int, shown: str, is_whole: bool) -> None:
        if not shows(shown, self.printed, is_whole):
            raise Mistake(line, f"the page shows\n{shown}but the program printed\n{self.printed[:3000]}")

    def check_sh(self, block: Block) -> None:
        self.printed = "".join(self.terminal.type(line, statement)
                               for line, statement in statements_of(block.text, block.line + 1))

    def check_console(self, block: Block) -> None:
        if not block.text.startswith("$ "):
            raise Mistake(block.line, "a console block starts with `$ `")
        for step in re.finditer(r"(?m)^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", block.text):
            line = block.line + 1 + block.text.count("\n", 0, step.start())
            self.printed = self.terminal.type(line, step[1], self.status(block))
            self.compare(line, step[2], is_whole=True)

    def check_text(self, block: Block) -> None:
        self.compare(block.line, block.text, is_whole=False)

    def check_json(self, block: Block) -> None:
        try:
            values = values_in(block.text)
            if "output of" in block.markers:
                shapes = [shape_of(value) for value in values_in(self.printed)]
                if any(shape_of(value) not in shapes for value in values):
                    raise Mistake(block.line, f"the program gave other keys:\n{self.printed[:3000]}")
        except ValueError as error:
            raise Mistake(block.line, f"bad JSON: {error}") from None
        for value in values:
            if isinstance(value, dict) and "op" in value:
                for fault in self.frames.faults_of(value):
                    self.page.note(block.line, fault)

    def check_yaml(self, block: Block) -> None:
        if block.markers.get("file", "").endswith("workload.yaml"):
            self.terminal.run(block.line, "formshift bots --clients 2 --seconds 1 "
                                          f"--workload {block.markers['file']}")
        else:
            base = "" if re.search(r"(?m)^extends:", block.text) else "extends: arena\n"
            self.check_as_pack(block, self.file_of(block, "pack.yaml", base + block.text))

    def check_csv(self, block: Block) -> None:
        if block.text.startswith("name,value\n"):
            self.check_as_pack(block, self.file_of(block, "settings.csv"))
        else:
            self.check_as_pack(block, self.file_of(block, "skills.csv", "extends: arena\n" + block.text))

    def check_as_pack(self, block: Block, path: Path) -> None:
        pack = path if path.parent == self.terminal.folder else path.parent
        self.terminal.run(block.line, f"formshift config check '{pack}'")

    def check_scenario(self, block: Block) -> None:
        self.printed = self.terminal.run(block.line, f"formshift run '{self.file_of(block, 'scenario')}'")

    def check_sql(self, block: Block) -> None:
        self.terminal.run(block.line, "[[ -e formshift.db ]] || formshift config import arena")
        with closing(sqlite3.connect(self.terminal.folder / "formshift.db")) as database:
            try:
                rows = database.execute(block.text).fetchall()
            except sqlite3.Error as error:
                raise Mistake(block.line, f"SQLite says: {error}") from None
        if not rows:
            raise Mistake(block.line, "the query finds nothing")

    def check_python(self, block: Block) -> None:
        self.printed = self.terminal.run(block.line, f"/usr/bin/python3 '{self.file_of(block, 'sample.py')}'")

    def check_c(self, block: Block) -> None:
        folders = [ROOT / "proto/include/formshift", ROOT / "tools/embed/include/formshift",
                   *self.build.glob("**/include/formshift")]
        if re.search(r"\bmain\(", block.text):
            source = block.text
        else:
            headers = sorted({path.name for folder in folders for path in folder.glob("*.h")})
            source = "".join(f"#include <formshift/{name}>\n" for name in headers) + C_CONTEXT
            defines = any(not C_KEYWORD.match(found) for found in C_DEFINITION.findall(block.text))
            source += block.text if defines else f"void sample(void) {{\n{block.text}}}\n"
        path = self.save(block, self.terminal.scratch / f"block{block.line}.c", source)
        # A sample may call functions of an imagined game, but none that the library lacks.
        warnings = self.terminal.run(block.line, " ".join([
            "LC_ALL=C cc -std=c11 -fsyntax-only -Wall -Werror -Wno-unused",
            "-Wno-error=implicit-function-declaration",
            *(f"-I'{folder.parent}'" for folder in folders), f"'{path}'"]))
        if missing := re.findall(r"function '(fs_\w+)'.*implicit-function-declaration", warnings):
            raise Mistake(block.line, f"no public header has {', '.join(missing)}")
