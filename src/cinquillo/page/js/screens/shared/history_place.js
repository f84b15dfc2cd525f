// The page of My matches that this tab last showed, so that Back from a review or from My skill returns to it.

const KEY = "cinquillo.history_page";
let page = "";

/** The tab keeps it through a reload, if the browser lets it. @param {number} shown */
export function keepHistoryPage(shown) {
  page = String(shown);
  try {
    sessionStorage.setItem(KEY, page);
  } catch (error) {
    console.warn(error);
  }
}

export function historyAddress() {
  try {
    page ||= sessionStorage.getItem(KEY) ?? "";
  } catch {
    // The first page will do.
  }
  return Number(page) > 1 ? `#/history/${page}` : "#/history";
}
