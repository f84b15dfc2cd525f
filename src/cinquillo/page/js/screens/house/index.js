// The entry point of the house rules' screens, which are loaded on demand: the questions, the printable
// sheet, and the screen that a shared link opens.

export { askHowYouPlay } from "./questions.js";
export { receivedScreen } from "./received.js";
export { openSheet } from "./sheet.js";
