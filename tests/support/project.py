"""A real git repository with a valid report in it, and the command line to drive it."""

import io
import json
import os
import subprocess
from contextlib import chdir, redirect_stderr, redirect_stdout
from typing import NamedTuple

import yaml

from raven_gate.cli.main import main

FETCHING = {"check", "checkpoint", "complete", "read", "cite", "revise", "fix", "import", "render"}

EXCERPT = "Median waiting time fell by 12% after the channel was deepened."
AUDIT_EXCERPT = "Ships waited 4.5 hours on average in 2026, down from 5.1 hours."
CLAIM = "The port authority reports that median waiting time fell by 12%."
SENTENCE = "The port authority reports that median waiting time fell by 12% [@port]."
PAGES = {
    "/port": "<title>Annual report</title><h1>Invented port</h1><h2>Waiting times</h2>"
    f"<p>The channel was dredged in spring. {EXCERPT} Pilots welcomed the change.</p>"
    "<p>The port’s largest berth – opened in 2019 – handled 1,500 ships.</p>",
    "/audit": f"<title>Audit</title><h1>Invented audit</h1><p>We sampled the logs. {AUDIT_EXCERPT}</p>",
}


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def findings(self):
        return [finding for report in self.json["reports"] for finding in report["findings"]]

    @property
    def errors(self):
        return {finding["rule"] for finding in self.findings if finding["severity"] == "error"}

    @property
    def warnings(self):
        return {finding["rule"] for finding in self.findings if finding["severity"] == "warning"}

    def finding(self, rule):
        [finding] = (each for each in self.findings if each["rule"] == rule)
        return finding


class Project:
    def __init__(self, root, site):
        self.root, self.site = root, site
        site.pages.update(PAGES)
        root.mkdir(exist_ok=True)
        self.git("init", "-q", "-b", "main")

    def git(self, *arguments, check=True):
        done = subprocess.run(["git", *arguments], cwd=self.root, capture_output=True, encoding="utf-8")
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def commit(self, message="Change"):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def source(self, id="port", page="/port", **changes):
        fields = {"id": id, "url": self.site.url(page), "title": "Annual report", "locator": "Waiting times"}
        return _without_none(fields | {"excerpt": EXCERPT} | changes)

    def audit(self, **changes):
        return self.source(**{"id": "audit", "page": "/audit", "excerpt": AUDIT_EXCERPT} | changes)

    def claim(self, id="waiting", **changes):
        fields = {"id": id, "text": CLAIM, "disposition": "supported", "sources": ["port"]}
        return _without_none(fields | {"attributed_to": "port authority"} | changes)

    def report(self, body=SENTENCE, *, path="report.md", front=None, **raven):
        """Writes a report that passes once it is checkpointed, but for what the arguments change."""
        base = {"task": "dredging", "request": "Did dredging help?"}
        raven = _without_none(base | {"sources": [self.source()], "claims": [self.claim()]} | raven)
        matter = yaml.safe_dump(
            {**(front or {}), "raven": raven}, sort_keys=False, allow_unicode=True, width=999
        )
        self.write(path, f"---\n{matter}---\n\n{body}\n")

    def write(self, path, content):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, path="report.md"):
        return (self.root / path).read_bytes().decode()

    def replace(self, old, new, path="report.md"):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new, 1))

    def line_of(self, text, path="report.md"):
        return self.read(path)[: self.read(path).index(text)].count("\n") + 1

    def raven(self, path="report.md"):
        return yaml.safe_load(self.read(path).split("---\n")[1])["raven"]

    def sidecar(self, path="report.raven.json"):
        return json.loads(self.read(path))

    def snapshot(self):
        files = (path for path in self.root.rglob("*") if path.is_file() and ".git" not in path.parts)
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in files}

    def run(self, command, *arguments, folder=".", allow_loopback=True):
        """Runs the command line in this process, exactly as typed."""
        allowed = ["--allow-net", "127.0.0.0/8"] * (allow_loopback and command in FETCHING)
        with (
            chdir(self.root / folder),
            redirect_stdout(io.StringIO()) as out,
            redirect_stderr(io.StringIO()) as err,
        ):
            try:
                code = main([command, *allowed, *map(os.fspath, arguments)])
            except SystemExit as usage:
                code = usage.code
        return Run(code, out.getvalue(), err.getvalue())

    def gate(self, command, *arguments, **options):
        """Runs it with `--format json`."""
        return self.run(command, "--format", "json", *arguments, **options)

    def offline(self, *arguments):
        """An offline check, for rules that need neither a fetch nor a sidecar."""
        run = self.gate("check", "--offline", *arguments)
        result = run.json
        for report in result["reports"]:
            report["findings"] = [each for each in report["findings"] if each["rule"] != "state-missing"]
        return run._replace(out=json.dumps(result))

    def ok(self, command, *arguments, **options):
        run = self.run(command, *arguments, **options)
        assert run.code == 0, run.out + run.err
        return run

    def goes_green(self, path="report.md"):
        """Checkpoints the report, and requires that the gate then passes."""
        self.ok("checkpoint", path)
        assert self.gate("check").json["verdict"] == "pass", self.run("check").out


def _without_none(fields):
    return {key: value for key, value in fields.items() if value is not None}
