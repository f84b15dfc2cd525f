// Runs in the page, and returns a list of everything at a table that is hidden, clipped, covered or too small
// to touch.
async () => {
  // The page fits its cards to their room as part of drawing a frame.
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
  const faults = new Set();
  const result = document.querySelector(".result");
  const all = (selector) =>
    [...(result ?? document).querySelectorAll(selector)].filter((each) => each.getClientRects().length > 0);
  const say = (each) => each.dataset.card ?? (each.getAttribute("class") || each.tagName);
  const box = (each) => each.getBoundingClientRect();
  const isUnseen = (each) => getComputedStyle(each).clipPath !== "none";
  const root = document.documentElement;
  // A page that is zoomed far in may scroll down, but never sideways.
  const foot = innerHeight < 480 && innerWidth < 540 ? root.scrollHeight : innerHeight;
  scrollTo(0, 0);
  if (root.scrollHeight > foot || root.scrollWidth > innerWidth) faults.add("the page scrolls");

  // Messages let taps pass through, which hides them from `elementFromPoint`, so that is turned off for the
  // check.
  const [styles] = document.styleSheets;
  styles.insertRule(".toast, .tip, .banner { pointer-events: auto !important }");
  const reaches = (each, { x, y }) => {
    if (y >= innerHeight) scrollTo(0, y - innerHeight / 2);
    const found = document.elementFromPoint(x, y - scrollY);
    if (scrollY) scrollTo(0, 0);
    if (!each.contains(found)) faults.add(`${say(each)} is under ${found ? say(found.closest("[data-card]") ?? found) : "the edge"}`);
  };

  const WORDS = ".status, .figures > *, .counter, .tip, .banner p, .auction h2, .standing, .sale, .verdict h2";
  const CONTROLS = ".turn-news .button, .controls > *, .dial > *, .cover .button, .banner .button, .next .button, .after-tools > *";
  for (const each of all(`${WORDS}, ${CONTROLS}, .place, .plate .name, .passed, .offered, [aria-haspopup]`)) {
    const { left, top, right, bottom } = box(each);
    if (isUnseen(each)) continue;
    for (const share of [0.15, 0.5, 0.85]) reaches(each, { x: left + share * (right - left), y: (top + bottom) / 2 });
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > foot + 1) faults.add(`${say(each)} is off screen`);
  }
  for (const each of all(CONTROLS)) {
    if (Math.min(box(each).width, box(each).height) < 36) faults.add(`${say(each)} is small`);
  }
  for (const each of all(".status, .tip, .auction, .cover, .plate, .my-side, .reckoning, .standings li, .partners .name")) {
    const tall = !each.matches(".plate, .my-side, .reckoning") && each.scrollHeight > each.clientHeight + 2;
    if (tall || each.scrollWidth > each.clientWidth + 2) faults.add(`${say(each)} is cut off`);
  }
  for (const each of all(".plate .name")) {
    if (!isUnseen(each) && each.scrollWidth > each.clientWidth && each.clientWidth < 30) faults.add("a name has no room");
  }
  for (const each of all(".felt *, .toast")) {
    const hasText = [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (hasText && Number.parseFloat(getComputedStyle(each).fontSize) < 12) faults.add(`${say(each)} is under 12 px`);
  }
  if (all(".board .row").some((row) => box(row).height < 30)) faults.add("the board has no room");

  // Converts a point on a card's face to the screen. A face is 122 by 190, with its rank and suit at the top
  // left.
  const on = (card, x, y) => {
    const { a, b } = new DOMMatrix(getComputedStyle(card).transform);
    const { left, top, width, height } = box(card);
    const [dx, dy] = [x - 61, y - 95].map((part) => (part * card.offsetWidth) / 122);
    return { x: left + width / 2 + a * dx - b * dy, y: top + height / 2 + b * dx + a * dy };
  };
  const playable = all(".hand .playable");
  for (const card of all(".board .card, .hand .card")) {
    const wide = card.dataset.card.length > 2;
    const index = card.querySelector(".large-print")
      ? [[11, 16], [wide ? 56 : 36, 34], [25, 92]]
      : [[11, 14], [wide ? 35 : 24, 24], [16, 52]];
    for (const [x, y] of index) reaches(card, on(card, x, y));
    // A card's foot may run off the screen.
    const { left, right } = box(card);
    if (left < -1 || right > innerWidth + 1 || on(card, 61, 110).y > foot) faults.add(`${say(card)} is off screen`);
    if (!playable.includes(card)) continue;
    const perPixel = 122 / card.offsetWidth;
    const finger = playable.length <= 4 ? 40 : 22;
    for (const y of [12, 12 + 36 * perPixel]) reaches(card, on(card, finger * perPixel, y));
    if (playable.length <= 1 && !root.matches(".large")) reaches(card, on(card, 112, 60));
  }
  styles.deleteRule(0);

  styles.insertRule(".pointer { pointer-events: auto !important }");
  for (const hand of all(".place .pointer")) {
    const { left, top, width, height } = box(hand);
    reaches(hand, { x: left + width / 2, y: top + 0.8 * height });
  }
  styles.deleteRule(0);

  const parts = all(".rivals .plate, .board, .auction, .notes > *, .turn-news > *, .my-side .seat, .counter, .controls, .hand-area");
  for (const [index, one] of parts.entries()) {
    for (const other of parts.slice(index + 1)) {
      const [a, b] = [box(one), box(other)];
      if (one.contains(other) || !a.height || !b.height) continue;
      if (a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1)
        faults.add(`${say(one)} overlaps ${say(other)}`);
    }
  }
  return [...faults];
}
