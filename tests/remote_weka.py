"""A real Weka with the package installed, and its Explorer worked through RemoteControl.java."""

import importlib.util
import os
import subprocess
import time
from pathlib import Path
from urllib.parse import quote_plus, unquote_plus

BUILD = Path(__file__).resolve().parent.parent / "build"
KIT = BUILD / "weka-test-kit"
PACKAGE = BUILD / "distributions" / "mlfs-weka-package.zip"
CLI_JAR = BUILD / "libs" / "mlfs-weka-cli.jar"
PATIENCE_SECONDS = 120


def class_path(version):
    if version == "3.8.7":
        return str(KIT / "stable" / "*")
    # The jar that Weka's own download holds. Unlike Maven's, it bundles libraries that we use too.
    wrapper = Path(importlib.util.find_spec("weka").origin).parent
    return str(wrapper / "lib" / "weka.jar")


class Weka:
    def __init__(self, version, home):
        self.version = version
        self.home = home
        self.environment = {**os.environ, "WEKA_HOME": str(home)}

    def java(self, *arguments):
        return [
            "java",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "-XX:TieredStopAtLevel=1",
            "-Dweka.packageManager.offline=true",
            f"-Duser.home={self.home}",
            "-cp",
            os.pathsep.join([class_path(self.version), str(KIT / "remote-control")]),
            *map(str, arguments),
        ]

    def run(self, *arguments):
        return subprocess.run(
            self.java(*arguments),
            env=self.environment,
            capture_output=True,
            text=True,
            check=True,
            timeout=PATIENCE_SECONDS,
        )

    def install(self, package):
        self.run("weka.core.WekaPackageManager", "-offline", "-install-package", package)


class Refused(Exception):
    """The window does not show what a command needs, or not yet."""


class Explorer:
    def __init__(self, weka, *arguments, launcher="weka.gui.explorer.Explorer", heap="512m"):
        # A display of its own even on a desktop, whose clipboard and focus belong to its user.
        command = weka.java(
            f"-Xmx{heap}", f"-Dlauncher={launcher}", "remote.RemoteControl", *arguments
        )
        self.log = weka.home / "explorer.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                ["xvfb-run", "-a", "-s", "-screen 0 1280x900x24", *command],
                env=weka.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def close(self):
        self.process.communicate(timeout=PATIENCE_SECONDS)

    def ask(self, *words):
        print(*(quote_plus(str(word)) for word in words), file=self.process.stdin, flush=True)
        # Some versions of xvfb-run merge the program's errors into its output.
        for line in self.process.stdout:
            verdict, _, answer = line.rstrip("\n").partition(" ")
            if verdict == "ok":
                return unquote_plus(answer)
            if verdict == "no":
                raise Refused(unquote_plus(answer))
            with self.log.open("a") as log:
                log.write(line)
        raise AssertionError(f"Weka has quit:\n{self.log.read_text()}")

    def until(self, wanted, *words):
        """Repeat a command until it is obeyed and its answer is wanted."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                answer = self.ask(*words)
                if wanted(answer):
                    return answer
            except Refused as refusal:
                answer = refusal
            if time.monotonic() > deadline:
                raise AssertionError(f"{words} gave {answer!r}; showing: {self.ask('message')}")
            time.sleep(0.03)

    def do(self, *words):
        return self.until(lambda answer: True, *words)

    def press(self, *buttons):
        for button in buttons:
            self.do("press", button)

    def choose_file(self, button, *paths):
        self.press(button)
        self.do("file", *paths)

    def open(self, *paths):
        self.choose_file("Open file...", *paths)
        return self.summary(paths[0].name)

    def summary(self, start):
        return self.until(
            lambda text: text.startswith(start) and "not read" not in text, "read", "data"
        )

    def results(self):
        return self.do("read", "results").splitlines()

    def start(self, button="Start"):
        """Press the button, and return the output."""
        before = len(self.results())
        self.press(button)
        self.until(lambda names: len(names.splitlines()) > before, "read", "results")
        self.do("tab", "Measures")
        return self.do("read", "output")

    def dismiss(self, title):
        """Wait for a dialog, press its OK, and return its message."""
        self.until(title.__eq__, "dialog")
        message = self.do("message")
        self.press("OK")
        self.until(title.__ne__, "dialog")
        return message

    def wait_for_status(self, start):
        return self.until(lambda text: text.startswith(start), "read", "Status")
