"""Installs the Action's locked dependencies outside the caller's Python, then runs one Action.

Run it with `python -I -S launch.py gate|bot|audit`. The working folder is the pull request's, and
nothing may be imported from it, nor from whatever else the job has installed.
"""

import hashlib
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

HERE = Path(__file__).resolve().parent
LOCK, BROWSER_LOCK, INSTALLER_LOCK = HERE / "requirements.txt", HERE / "browser.txt", HERE / "installer.txt"
_EXACTLY = ("--quiet", "--no-deps", "--require-hashes", "--only-binary", ":all:")
_SECONDS_A_COMMAND = 300


def add_libraries(lock: Path) -> None:
    """Makes a lock's packages importable. They last for one job, since a pull request could seed a cache."""
    key = hashlib.sha256(lock.read_bytes() + sys.version.encode()).hexdigest()[:16]
    folder = Path(os.environ.get("RUNNER_TEMP") or gettempdir()) / f"raven-gate-libraries-{key}"
    if not folder.is_dir():
        started = time.monotonic()
        with TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
            _install(lock, Path(scratch)).rename(folder)
        print(f"Installed dependencies in {time.monotonic() - started:.1f} s.", flush=True)
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def install_browser() -> None:
    try:
        add_libraries(BROWSER_LOCK)
    except subprocess.SubprocessError:
        raise OSError("the `browser` extra could not be installed; see the log") from None


def _install(lock: Path, scratch: Path) -> Path:
    environment = {name: value for name, value in os.environ.items() if name != "RAVEN_GATE_TOKEN"}
    environment |= {"PIP_ROOT_USER_ACTION": "ignore", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    pip = (sys.executable, "-I", "-m", "pip", "install", "--no-compile", "--no-input")

    def install(command: tuple[str, ...], pins: Path, target: Path) -> Path:
        arguments = [*command, *_EXACTLY, "--requirement", str(pins), "--target", str(target)]
        subprocess.run(arguments, cwd=scratch, env=environment, check=True, timeout=_SECONDS_A_COMMAND)
        return target

    # Fetching uv and then using it takes a third of the time that pip takes alone.
    try:
        uv = install(pip, INSTALLER_LOCK, scratch / "uv") / "bin" / ("uv.exe" if os.name == "nt" else "uv")
        command = (str(uv), "pip", "install", "--no-config", "--no-cache", "--python", sys.executable)
        return install(command, lock, scratch / "by-uv")
    except (subprocess.SubprocessError, OSError):
        # uv knows nothing of a mirror or certificate that only pip is set up for.
        print("uv could not install the dependencies; trying pip.", flush=True)
        return install(pip, lock, scratch / "by-pip")


def main(name: str) -> int:
    for variable in [each for each in os.environ if each.startswith("PYTHON")]:
        del os.environ[variable]  # -I does not reach the processes that this one starts.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    sys.path.append(str(HERE.parent))
    try:
        add_libraries(LOCK)
    except (subprocess.SubprocessError, OSError):
        print("::error title=raven-gate could not run::its dependencies could not be installed; see the log")
        if outputs := os.environ.get("GITHUB_OUTPUT"):
            with Path(outputs).open("a") as file:
                file.write("verdict=error\n" if name == "gate" else "result=error\n")
        return 2

    from raven_gate.garbage import collect_less_often

    collect_less_often()
    if name == "audit":
        from raven_gate.github import audit

        return audit.main()
    if name == "bot":
        from raven_gate.github.bot import action as bot

        return bot.main(install_browser)
    from raven_gate.github import action

    return action.main(install_browser)


if __name__ == "__main__":
    code = main(sys.argv[1])
    sys.stdout.flush()
    os._exit(code)  # Work abandoned at the deadline must not hold the step open.
