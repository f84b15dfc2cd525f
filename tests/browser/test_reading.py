"""The screens round the table, for any name and a reader who needs large text."""

from playwright.sync_api import expect

from drivers.pages import accessibility_faults, go, open_family, page_of, press
from tests.servers import Device, family, finish_round

HEBREW = "שרה!"
NAMES = [
    "W" * 24,
    HEBREW,
    "محمد عبد الله 2",
    "山田太郎の祖母さん" * 2,
    "अनुष्का श्रीवास्तव",
    "👩‍👧🦖" * 6,
    "Z" + "\u0302" * 23,
]
INSETS = {"top": 40, "left": 20, "right": 20, "bottom": 30}
FAULTS = """({ top, left, right }) => {
  const dialog = [...document.querySelectorAll("dialog")].at(-1);
  const root = dialog ?? document.querySelector("main");
  const edge = dialog?.getBoundingClientRect() ?? { top, left, right: innerWidth - right };
  const faults = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
  if (edge.top < top - 1) faults.push("under the notch");
  for (const each of root.querySelectorAll("h1, h2, h3, p, td, th, a, button, label, .who, .face")) {
    const box = each.getBoundingClientRect();
    const out = box.left < edge.left - 1 || box.right > edge.right + 1 || box.top + scrollY < edge.top - 1;
    const spills = each.scrollWidth > each.clientWidth + 2 && each.matches("h1, h2, p, td, th, .button");
    if (box.width && (out || spills)) faults.push(`${each.nodeName} ${each.textContent.slice(0, 30)}`);
  }
  const parts = [...root.querySelectorAll(".chair, .game-chosen")].map((one) => one.getBoundingClientRect());
  for (const [index, a] of parts.entries())
    for (const b of parts.slice(index + 1))
      if (a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1)
        faults.push("seats overlap");
  return faults;
}"""


def test_each_screen_fits_a_narrow_notched_phone_with_large_text(server, visit):
    host, *_ = family(server.url, *NAMES, game="sevens", house={"players": 8, "target": 1})
    page = page_of(visit, server, host, f"t/{host.table}", size=(320, 568), lang="es")
    browser = page.context.new_cdp_session(page)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    browser.send("Emulation.setSafeAreaInsetsOverride", {"insets": INSETS})
    faults = {}

    def check(name, ready):
        page.wait_for_selector(ready)
        faults[name] = page.evaluate(FAULTS, INSETS)

    check("lobby", ".chair")
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "24px"
    page.locator(".chair").nth(1).click()
    check("seat", ".swaps")
    press(page, "Quitar")
    expect(page.locator("dialog p")).to_contain_text(f"\u2068{HEBREW}\u2069 perderá")
    press(page, "Cancelar")
    for name, ready in [
        ("Opciones", "dialog .segments"),
        ("Añadir a alguien en este dispositivo", ".avatars"),
    ]:
        press(page, name)
        check(name, ready)
        page.keyboard.press("Escape")
    go(page, f"t/{Device(server.url).open(shared=True, name=NAMES[0])['id']}")
    check("joining", ".other-ways")
    go(page, "help")
    check("help", ".illustration")
    host.open(game="single", name=NAMES[0])
    finish_round(host)
    page.route("**/accuracy", lambda route: route.fulfill(json={"choices": 1, "mistakes": 0}))
    go(page, "history")
    check("history", ".ruler")
    page.route("**/reviews?*", lambda route: None)  # the coach's first start takes long
    go(page, f"review/t/{host.table}")
    check("review", ".open-hands")
    go(page)
    open_family(page, "Jugar en familia")
    check("family", ".entry")
    assert {name: found for name, found in faults.items() if found} == {}


def test_the_host_arranges_the_lobby_and_shares_its_link(server, visit):
    ana, _ = family(server.url, "Ana", "Bea")
    page = page_of(visit, server, ana, f"t/{ana.table}")
    names = page.locator(".chair bdi")
    press(page, "One seat fewer")
    expect(names).to_have_text(["Ana", "Bea", "Empty seat"])
    press(page, "Empty seat")
    press(page, "Seat a computer player")
    page.get_by_role("button", name="Lola").click()
    page.locator(".swaps").get_by_role("button", name="Bea").click()
    expect(names).to_have_text(["Ana", "Lola", "Bea"])
    expect(page.get_by_role("button", name="Share")).to_have_count(0)  # no other device could open it
    page.evaluate("""async () => {
      const { store, update } = await pageModule("store.js");
      navigator.share = async (what) => { window.shared = what; };
      update(store.me, { invite_url: "http://home.test/" });
    }""")
    press(page, "Share")
    shared = page.evaluate("window.shared")
    assert shared["url"] == f"http://home.test/#/t/{ana.table}"
    assert ana.state()["code"] in shared["text"].replace(" ", "")
    assert accessibility_faults(page) == []
