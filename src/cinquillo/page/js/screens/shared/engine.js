// Waiting for the app's engine, which loads behind the page. What a server answers has nothing to wait for.

import { store } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { homeButton, show } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { percent, t } from "../../ui/words.js";

/**
 * Whether this device, and not a server, answers for a table, a pad, a group or a tournament that is open.
 * With no `id`, whether it answers for this person's own things.
 * @param {string | null} [id]
 */
export const onDevice = (id) =>
  !store.server || Boolean(id ? store.app?.held.includes(id) : store.app?.local);

/** @param {string} [id] as for `onDevice` */
export const engineReady = (id) => !onDevice(id) || store.app?.engine === "ready";
export const engineFailed = () => onDevice() && ["unsupported", "broken"].includes(store.app?.engine ?? "");

/** Draws a line for something that needs the server, while the app cannot reach it. */
export const connectionNote = (key = "app.needs_connection") =>
  store.server &&
  store.app?.connected === false &&
  h("p.needs-connection", { role: "status" }, icon("wait"), t(key));

/**
 * Draws the engine's loading progress, or the reason that it failed. Returns null once the engine is ready.
 * @param {string} [id] as for `onDevice`
 */
export function engineNews(id) {
  if (!store.app || engineReady(id)) return null;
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

/** @param {boolean} [dealing] @param {string} [id] as for `onDevice` */
export const waitingRoom = (dealing, id) =>
  h(
    "main.notice.waiting",
    {},
    h(
      "span.fan",
      {},
      [-2, -1, 0, 1, 2].map((at) => h("span.card-back", { style: `--at: ${at}` })),
    ),
    h("h1", { tabindex: -1 }, dealing && !engineFailed() ? t("app.dealing") : "Cinquillo"),
    engineNews(id),
    homeButton("ghost"),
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
