"""Runs an installed gmtool as a user would, and fails at the first thing that is wrong."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

_PATIENCE_SECONDS = 120
_IDLE_SECONDS = 10
"""How long the window is left idle, which is enough for it to build all of its pages."""


def try_out(gmtool: Path, folder: Path) -> None:
    folder.mkdir()
    command = partial(_command, gmtool, folder)

    samples = json.loads(command("demo", "-o", "pdfs", "--json").stdout)
    for sample in samples:
        pdfs = [(folder / file).read_bytes() for file in sample["files"]]
        require(pdfs and all(pdf.startswith(b"%PDF") for pdf in pdfs), f"the PDFs of {sample}")

    require("éxito" in command("--lang", "es", "odds", "ggypp").stdout, "Spanish")
    command("list", "adversaries", "-o", "foes.xlsx")
    command("import", "foes.xlsx", "--library", "genesys")
    command("print", "cards", "Twists", "--format", "png", "-o", "pictures")
    command("check")
    _serve(gmtool, folder)

    (folder / "cut.json").write_text('[{"name": "Guard"', encoding="utf-8")
    refusal = command("import", "cut.json", code=1).stderr
    require("cut.json" in refusal and "Traceback" not in refusal, f"a clear refusal: {refusal}")

    with ThreadPoolExecutor() as windows:
        list(
            windows.map(partial(_open_window, gmtool, folder), (sample["id"] for sample in samples))
        )


def _environment(database: Path) -> dict[str, str]:
    """Returns the environment to run gmtool in, without variables that could lead to the source."""
    kept = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    return kept | {"GMTOOL_DB": str(database), "QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8"}


def _command(
    gmtool: Path, folder: Path, *arguments: str, code: int = 0
) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        [gmtool, *arguments],
        cwd=folder,
        env=_environment(folder / "gmtool.db"),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    require(done.returncode == code, f"gmtool {' '.join(arguments)}\n{done.stderr}")
    return done


def _serve(gmtool: Path, folder: Path) -> None:
    """Checks that a player's page and its files are served, on this computer alone."""
    with subprocess.Popen(
        [gmtool, "serve", "--port", "0", "--json"],
        cwd=folder,
        env=_environment(folder / "gmtool.db"),
        stdout=subprocess.PIPE,
    ) as server:
        try:
            assert server.stdout is not None
            link = urlsplit(json.loads(server.stdout.readline())["links"][0]["url"])
            for name in ("", "style.css", "files/page.js"):
                with closing(HTTPConnection(link.netloc, timeout=_PATIENCE_SECONDS)) as phone:
                    phone.request("GET", link.path + name)
                    require(phone.getresponse().status == HTTPStatus.OK, f"a player’s page: {name}")
        finally:
            server.kill()


def _open_window(gmtool: Path, folder: Path, campaign: str) -> None:
    """Checks that the window opens a campaign, logs no fault and exits cleanly.

    Its first backup is the sign that it has appeared.
    """
    database = Path(shutil.copy(folder / "gmtool.db", folder / f"{campaign}.db"))
    preferences, log = Path(f"{database}.ini"), Path(f"{database}.log")
    lines = ["[General]", f'campaign=\\"{campaign}\\"', *_on_a_fight(gmtool, folder, campaign)]
    preferences.write_text("\n".join(lines), encoding="ascii")

    errors = folder / f"{campaign}.txt"
    with (
        errors.open("wb") as stderr,
        subprocess.Popen([gmtool], cwd=folder, env=_environment(database), stderr=stderr) as window,
    ):
        try:
            wait_until(lambda: any(Path(f"{database}.backups").glob("*.db")), "the window")

            time.sleep(_IDLE_SECONDS)
            require(not log.exists(), log.read_text(encoding="utf-8") if log.exists() else "")
            require(window.poll() is None, "the window stays open")
            said = errors.read_text(encoding="utf-8", errors="replace")
            require("Traceback" not in said and "--help" not in said, f"its worker runs: {said}")

            # Windows has no signal that a window can answer.
            if sys.platform != "win32":
                window.send_signal(signal.SIGINT)
                require(window.wait(_PATIENCE_SECONDS) == 0, "a clean exit")
                saved = preferences.read_text("utf-8")
                require(f"[{campaign}]" in saved and "geometry" in saved, "its campaign opens")
        finally:
            window.kill()

    # Windows cannot delete the file while the worker still has it open.
    wait_until(partial(_is_deleted, errors), "the worker ends with its window")


def _is_deleted(file: Path) -> bool:
    with suppress(PermissionError):
        file.unlink()
    return not file.exists()


def _on_a_fight(gmtool: Path, folder: Path, campaign: str) -> list[str]:
    """Preferences that open a narrative campaign on a fight, whose forecast starts a worker."""
    command = [str(gmtool), "list", "encounters", "-c", campaign, "--json"]
    environment = _environment(folder / f"{campaign}.db")
    listed = subprocess.run(command, env=environment, capture_output=True, check=False)
    if listed.returncode:
        return []

    fight = json.loads(listed.stdout)[0]["id"]
    return [f"[{campaign}]", 'page=\\"encounters\\"', f'encounter=\\"{fight}\\"']


def wait_until(holds: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not holds():
        require(time.monotonic() < deadline, what)
        time.sleep(0.2)


def require(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"Failed: {what}")
