"""Reloads WebKit while the app's storage is reading and writing. Exits with 1 if the storage ever hangs.

    python -m benchmarks.app_reloads [RELOADS]

The worker runs the app's storage.js without Python, so that a reload takes a fraction of a second.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from cinquillo.web.page import STATIC
from drivers.site import file_host
from drivers.webkit import webkit

WORKER = """
import { askStorage } from "./storage.js";
const write = { put: [[["step", 1], "x".repeat(2000)]], delete: [], expect: [[["version"], null]] };
const repeat = async (question) => { for (;;) postMessage(await askStorage(question)); };
await askStorage(write);
repeat({ read: [["step"], ["table"]] });
repeat(write);
"""
# The page ends its worker on leaving, as backend/device/engine.js does.
PAGE = """<!doctype html><script>
const worker = new Worker("worker.js", { type: "module" });
addEventListener("pagehide", () => worker.terminate());
window.answered = new Promise((resolve) => {
  worker.onmessage = ({ data }) => "value" in data && resolve(true);
  setTimeout(resolve, 8000, false);
});
</script>"""


def main() -> None:
    reloads, done, hangs = int(sys.argv[1]) if sys.argv[1:] else 140, 0, 0
    with tempfile.TemporaryDirectory() as name, file_host(Path(name)) as host:
        shutil.copy(STATIC / "js/backend/device/storage.js", name)
        Path(name, "worker.js").write_text(WORKER)
        Path(name, "index.html").write_text(PAGE)
        while done < reloads:
            with webkit() as window:  # A hang outlasts further reloads, so each one takes a new browser.
                window.driver.get(host.url)
                answered = window.run("return answered")
                assert answered, "the storage did not work before any reload"
                while answered and done < reloads:
                    window.driver.refresh()
                    answered, done = window.run("return answered"), done + 1
                hangs += not answered
    print(f"{hangs} of {reloads} reloads left the storage hanging")
    sys.exit(bool(hangs))


if __name__ == "__main__":
    main()
