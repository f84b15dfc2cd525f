"""Kills Chromium while the app stores moves as fast as it can. Exits with 1 if one that was shown is lost.

python -m benchmarks.app_faults [KILLS]
"""

import json
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import Any

from playwright.sync_api import sync_playwright

from drivers.pages import killed_afterwards
from drivers.site import built_site, file_host

BACKEND = "import('./js/backend/index.js').then(({ backend }) => backend)"
OPEN = f"async () => (await {BACKEND}).openTable({{ pace: 'instant', house: {{ target: 500 }} }})"
# No table is drawn, so nearly all the time goes on storing. The first state is the one that was found.
PLAY = f"""async (id) => {{
  const backend = await {BACKEND};
  console.log(JSON.stringify(await backend.table(id)));
  backend.follow("table", id, {{}}, ({{ state }}) => {{
    console.log(JSON.stringify(state));
    const {{ step, match, you: {{ legal_moves: [move] }} }} = state;
    const next = move ? {{ type: "play", move }} : {{ type: match.winners.length ? "deal" : "ready" }};
    if (move || match.result) backend.command(id, {{ ...next, step }}).catch(() => {{}});
  }});
}}"""


def follows_on(shown: dict[str, Any], found: dict[str, Any]) -> bool:
    before, after = shown["match"], found["match"]
    if (before["id"], before["round_number"]) != (after["id"], after["round_number"]):
        return bool(found["step"] > shown["step"])
    laid = {move for _, move in after["history"]}
    return bool(
        after["history"][: len(before["history"])] == before["history"]
        and found["you"]["hand"] == [card for card in shown["you"]["hand"] if card not in laid]
    )


def main() -> None:
    kills, random, lost, ahead = int(sys.argv[1]) if sys.argv[1:] else 20, Random(1), 0, 0
    with (
        tempfile.TemporaryDirectory() as folder,
        file_host(built_site()) as host,
        sync_playwright() as driver,
    ):
        shown: dict[str, Any] = {}
        for _ in range(kills + 1):
            told: list[str] = []
            with killed_afterwards(driver, Path(folder)) as context:
                page = context.new_page()
                page.on("console", lambda note, told=told: note.type == "log" and told.append(note.text))
                page.goto(host.url)
                page.evaluate(PLAY, (shown or page.evaluate(OPEN))["id"])
                page.wait_for_timeout(random.uniform(300, 1500))
            if shown:
                found = json.loads(told[0])
                lost += not follows_on(shown, found)
                ahead += found["step"] > shown["step"]
            shown = json.loads(told[-1])
    print(f"{kills} kills over {shown['step']} steps: {lost} lost something that was shown")
    print(f"{ahead} came back with a step that was stored and not yet shown")
    sys.exit(bool(lost))


if __name__ == "__main__":
    main()
