// The challenges' screens and dialogs, which load together.

export { receivedScreen } from "./received.js";
export { rivalsScreen } from "./rivals.js";
export { sendRound } from "./sending.js";
