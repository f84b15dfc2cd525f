// A family's own rules: the questions, the sheet, and the screen that a link to them opens. It is loaded late.

export { askHowYouPlay } from "./questions.js";
export { receivedScreen } from "./received.js";
export { openSheet } from "./sheet.js";
