// Waiting for the app's engine, which loads behind the page. On a server there is nothing to wait for.

import { store } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { show } from "../../ui/page.js";
import { percent, t } from "../../ui/words.js";

export const engineReady = () => !store.app || store.app.engine === "ready";
export const engineFailed = () => store.app?.engine === "unsupported" || store.app?.engine === "broken";

/**
 * Draws the engine's loading progress, or the reason that it failed. Returns null once the engine is ready.
 */
export function engineNews() {
  if (!store.app || engineReady()) return null;
  const { engine, loaded } = store.app;
  if (engineFailed())
    return h(
      "div.engine-failed.paper",
      { role: "alert" },
      h("p", {}, t(`error.app_${engine}`)),
      engine === "broken" && button(t("app.reload"), () => location.reload(), "primary"),
    );
  const words = t(engine === "unreachable" ? "app.unreachable" : loaded < 1 ? "app.loading" : "app.starting");
  return h(
    "section.engine",
    { "aria-label": words },
    h("p", { role: "status" }, words),
    // Once the download is done there are no bytes left to count, so the bar becomes indeterminate.
    h("progress", { value: loaded < 1 ? loaded : null, "aria-label": words }),
    engine === "loading" && loaded < 1 && h("span", { "aria-hidden": true }, percent(loaded)),
  );
}

/** @param {boolean} [dealing] */
export const waitingRoom = (dealing = false) =>
  h(
    "main.notice.waiting",
    {},
    h(
      "span.fan",
      {},
      [-2, -1, 0, 1, 2].map((at) => h("span.card-back", { style: `--at: ${at}` })),
    ),
    h("h1", { tabindex: -1 }, dealing && !engineFailed() ? t("app.dealing") : "Cinquillo"),
    engineNews(),
    h("a.ghost.button", { href: "#/" }, t("menu.home")),
  );

/**
 * Calls `act` once the engine is ready, and shows a waiting screen until then. `act` is not called if the
 * player leaves that screen.
 * @param {() => unknown} act @param {boolean} [dealing]
 */
export function afterEngine(act, dealing) {
  if (engineReady()) return act();
  return show({
    state: { acted: false },
    draw: () => waitingRoom(dealing),
    drawn(state) {
      if (state.acted || !engineReady()) return;
      state.acted = true;
      act();
    },
  });
}
