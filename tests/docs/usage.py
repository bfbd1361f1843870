"""Holds each `formshift` command and flag that a page names to the program's own --help."""
import fnmatch
import re
import subprocess
from pathlib import Path

from markdown import Page, code_spans

FLAG = re.compile(r"(?<![\w-])--[a-z][\w-]*")
CALL = re.compile(r"(?m)(?:^|[|;&($])\s*(?:\w+=\S+ +)*(?:\S*/)?formshift +([^|;&)#\n]*)")
ALWAYS = {"--help", "--version"}


class Usage:
    def __init__(self, program: Path):
        def help_of(command: str) -> str:
            return subprocess.run([program, *command.split(), "--help"], capture_output=True,
                                  text=True, check=True).stdout

        commands = re.findall(r"(?m)^  ([a-z]+(?: [a-z]+)?)  ", help_of(""))
        self.helps = {command: help_of(command) for command in commands}
        self.flags = {command: ALWAYS | set(re.findall(r"(?m)^  (--[\w-]+)", text))
                      for command, text in self.helps.items()}
        self.groups = {command.split()[0] for command in commands if " " in command}

    def faults_of_call(self, arguments: str) -> list[str]:
        words = arguments.split()
        if not words or words[0] in ALWAYS:
            return []
        command = " ".join(words[:2 if words[0] in self.groups else 1])
        if command in self.groups or not re.fullmatch(r"[a-z -]+", command):
            return []  # It speaks of a group, or leaves the command for the reader to fill in.
        if command not in self.flags:
            return [f"formshift has no command `{command}`"]
        return [f"`formshift {command}` has no flag {flag}" for flag in FLAG.findall(arguments)
                if flag not in self.flags[command]]

    def faults_of_script(self, script: str) -> list[str]:
        calls = CALL.findall(script.replace("\\\n", " "))
        return [fault for call in calls for fault in self.faults_of_call(call)]

    def faults_of_span(self, span: str) -> list[str]:
        """Prose may leave out the program's name, or give a flag alone."""
        first = span.split(" ")[0]
        if first in self.flags or first in self.groups:
            return self.faults_of_call(span)
        return self.faults_of_script(span)

    def check(self, page: Page) -> None:
        for number, span in code_spans(page):
            for fault in self.faults_of_span(span):
                page.note(number, fault)
        for block in page.blocks:
            if block.language in ("sh", "console"):
                script = block.text if block.language == "sh" else \
                    "\n".join(re.findall(r"(?m)^\$ (?:.*\\\n)*.*", block.text))
                for fault in self.faults_of_script(script):
                    page.note(block.line, fault)

    def check_lone_flags(self, page: Page, scripts: str) -> None:
        """A flag by itself must be the program's, or else appear in one of the scripts."""
        known = set(FLAG.findall(scripts)).union(*self.flags.values())
        for number, span in code_spans(page):
            if (flag := re.match(r"--[a-z][\w*-]*", span)) and not fnmatch.filter(known, flag[0]):
                page.note(number, f"no command has the flag {flag[0]}")

    def faults_of_examples(self) -> list[str]:
        return [f"the example in `formshift {command} --help`: {fault}"
                for command, text in self.helps.items()
                for fault in self.faults_of_script(text.partition("Example:")[2])]
